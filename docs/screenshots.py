"""Retake the screenshots in docs/images."""

from pathlib import Path

from playwright.sync_api import expect

from benchmarks.live_app import chromium, new_visitor, scored, serve, settle

IMAGES = Path(__file__).with_name("images")
SIZE = (1280, 900)
MASKED_WORD = {"en": "movie", "ja": "夕食"}


def main() -> None:
    with serve() as server, chromium() as browser:
        for language, word in MASKED_WORD.items():
            page = new_visitor(browser, language, size=SIZE)
            page.goto(f"{server.url}/?method=mlm")
            scored(page)
            page.get_by_role("button", name=word).click()
            expect(page.locator(".bars caption")).to_contain_text(word)
            page.mouse.move(0, 0)
            scored(page)
            page.screenshot(path=IMAGES / f"playground-{language}.png")

        page = new_visitor(browser, size=SIZE)
        page.goto(f"{server.url}/learn?step=illusion")
        page.locator(".bars").wait_for()
        settle(page)
        page.screenshot(path=IMAGES / "learn-en.png")


if __name__ == "__main__":
    main()
