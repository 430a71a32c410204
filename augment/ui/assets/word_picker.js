export default function ({ data, parentElement, setTriggerValue }) {
  const line = parentElement.querySelector("p") ?? parentElement.appendChild(document.createElement("p"))
  const words = () => [...line.querySelectorAll("button")]
  const picked = () => words().filter(word => word.ariaPressed === "true")
  const focused = words().indexOf(parentElement.activeElement)

  function node({ text, start, picked }) {
    if (start === undefined) return text
    const word = Object.assign(document.createElement("button"), { textContent: text, value: start })
    return Object.assign(word, { type: "button", tabIndex: -1, ariaPressed: String(picked) })
  }

  // One tab stop for the whole text. The arrow keys move between its words.
  function moveTo(target, focus) {
    if (!target) return
    for (const word of words()) word.tabIndex = word === target ? 0 : -1
    if (focus) target.focus({ preventScroll: true })
  }

  Object.assign(line, { lang: data.language, role: "toolbar", ariaLabel: data.label })
  line.replaceChildren(...data.pieces.map(node))
  moveTo(words()[focused] ?? words()[0], focused >= 0)

  line.onclick = ({ target }) => {
    if (target.tagName !== "BUTTON") return
    const pick = target.ariaPressed !== "true"
    if (pick && picked().length >= data.most) return
    target.ariaPressed = String(pick)
    moveTo(target, false)
    setTriggerValue("picked", picked().map(word => Number(word.value)))
  }
  line.onkeydown = event => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key]
    if (step) moveTo(words()[words().indexOf(event.target) + step], true)
  }
}
