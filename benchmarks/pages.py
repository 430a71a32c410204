"""Playground times in Chromium, from the click to the result on screen, and the server's memory."""

import time
from collections.abc import Iterator
from statistics import median

import psutil
from playwright.sync_api import Browser, Locator, Page

from augment.data.catalogue import load_labelled
from augment.messages import message
from benchmarks.live_app import chromium, new_visitor, scored, serve, settle
from benchmarks.samples import print_table

COLD_STARTS = 3
CLICKS = 5
LONG_TEXT_SENTENCES = 10

# Timed inside the page, so that Playwright's own round trips do not count.
_STOPWATCH = """() => {
    const texts = selector => [...document.querySelectorAll(selector)].map(one => one.textContent)
    const shown = () => texts(".candidates .sentence").join()
    const scored = () => !texts("[data-score=fluency]").includes("…")
    const before = shown(), times = window.times = {}
    addEventListener("click", event => times.click = event.timeStamp, { once: true, capture: true })
    requestAnimationFrame(function look() {
        if (shown() && shown() !== before) {
            times.text ??= performance.now()
            if (scored()) return times.scores = performance.now()
        }
        requestAnimationFrame(look)
    })
}"""


def cold_start(browser: Browser, language: str) -> tuple[float, float]:
    """Seconds to the first candidates, from starting the command and from the server's being ready."""
    page = new_visitor(browser, language)
    started = time.monotonic()
    with serve() as server:
        ready = time.monotonic()
        page.goto(server.url, wait_until="commit")
        page.wait_for_function("document.querySelector('.candidates li')")
        shown = time.monotonic()
    page.close()
    return shown - started, shown - ready


def click(page: Page, target: Locator) -> tuple[float, float]:
    """Seconds to the new candidates, and to all their scores."""
    page.evaluate(_STOPWATCH)
    target.click()
    times = page.wait_for_function("times.scores && times", polling=200).json_value()
    scored(page)
    return (times["text"] - times["click"]) / 1000, (times["scores"] - times["click"]) / 1000


def clicks(page: Page, language: str, method: str, texts: list[str]) -> Iterator[tuple[float, float]]:
    """Each click is on a text and method that the server has not seen together, so nothing is remembered."""

    def pill(name: str) -> Locator:
        return page.get_by_role("radio", name=message(f"method.{name}", language), exact=True)

    for text in texts:
        # With no tagged entities this method has nothing to compute.
        pill("mention").click()
        page.locator("textarea").fill(text)
        page.locator("textarea").blur()
        page.locator(".source", has_text=text).wait_for()
        settle(page)
        yield click(page, pill(method))


def main() -> None:
    rows: dict[str, list[str]] = {}

    def record(times: list[tuple[float, float]], *names: str) -> None:
        for name, column in zip(names, zip(*times, strict=True), strict=True):
            rows.setdefault(name, []).append(f"{median(column):.2f} s")

    with chromium() as browser:
        for language in ("en", "ja"):
            starts = [cold_start(browser, language) for _ in range(COLD_STARTS)]
            record(
                starts, "First candidates, from the command", "First candidates, from the server being ready"
            )
        with serve() as server:
            for language in ("en", "ja"):
                sentences = list(load_labelled(f"starter_{language}").texts)
                long_text = " ".join(sentences[-LONG_TEXT_SENTENCES:])
                page = new_visitor(browser, language)
                page.goto(f"{server.url}/?n=10&method=guided")
                scored(page)
                for number, method in enumerate(("eda", "mlm", "guided")):
                    texts = sentences[number * CLICKS :][:CLICKS]
                    record(
                        list(clicks(page, language, method, texts)),
                        f"`{method}`: ten candidates",
                        f"`{method}`: all their scores",
                    )
                for method in ("eda", "mlm"):
                    name = f"`{method}`, a text of {LONG_TEXT_SENTENCES} sentences"
                    record(list(clicks(page, language, method, [long_text])), name, f"{name}: all scores")
                page.close()
                memory = psutil.Process(server.pid).memory_info()
                # Model files are mapped, not copied, so the system can drop and reread their pages.
                unmapped = memory.rss - getattr(memory, "shared", 0)
                for name, size in [("resident", memory.rss), ("without mapped files", unmapped)]:
                    title = f"Server memory, {name} (English, then both)"
                    rows.setdefault(title, []).append(f"{size / 1e9:.2f} GB")

    print_table(["Median", "English", "Japanese"], [[name, *values] for name, values in rows.items()])


if __name__ == "__main__":
    main()
