export default function ({ data }) {
  // Browsers choose Japanese glyphs, and screen readers a voice, by this attribute.
  document.documentElement.lang = data.language
  if (data.query !== null) {
    // Replaced, not pushed, so that Back leaves the page instead of undoing each click.
    history.replaceState(history.state, "", location.pathname + (data.query && "?" + data.query))
  }
}
