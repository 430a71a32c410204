"""The Compare page's default run in Chromium, from the click to its first points and to its verdicts."""

import time

from playwright.sync_api import Page

from benchmarks.live_app import chromium, new_visitor, serve, settle
from benchmarks.samples import print_table


def timed_run(page: Page, url: str) -> tuple[float, float]:
    page.goto(url)
    settle(page)
    started = time.perf_counter()
    page.get_by_role("button", name="Run the comparison").click()
    page.get_by_text("Your run").wait_for()
    page.get_by_text("An earlier run").wait_for(state="hidden")
    # The recorded example's charts and button linger for a moment, marked as stale.
    page.wait_for_function("!document.querySelector('[data-stale=true]')")
    page.locator(".vega-embed :is(svg, canvas)").first.wait_for()
    first_points = time.perf_counter() - started
    settle(page)
    page.get_by_role("button", name="Download the table").wait_for(timeout=600_000)
    return first_points, time.perf_counter() - started


def main() -> None:
    rows = []
    with serve() as server, chromium() as browser:
        for data in ("starter_en", "starter_ja"):
            url = f"{server.url}/compare?data={data}"
            # A tiny run loads the model and the libraries.
            timed_run(new_visitor(browser), f"{url}&sizes=10&seeds=2")
            first_points, end = timed_run(new_visitor(browser), url)
            rows.append([data, f"{first_points:.1f} s", f"{end:.1f} s"])
    print_table(["Data", "First points (target 2 s)", "Verdicts (target 30 s)"], rows)


if __name__ == "__main__":
    main()
