"""The app in a process of its own, and a real Chromium to drive it: for tests, timings and screenshots."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from playwright.sync_api import Browser, Page, expect, sync_playwright

PROJECTOR = (1280, 720)
PHONE = (390, 844)
PATIENCE_SECONDS = 90
AUGMENT_APP = (sys.executable, "-m", "augment", "app", "--no-browser", "--port")
PRIVATE = ("--server.address=localhost", "--browser.gatherUsageStats=false")
"""For a script that lies outside the project, and so does not get its configuration."""
_BROWSER_OPTIONS = (
    "--disable-gpu",
    # Like a classroom without internet: only this machine can be reached.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*",
)

expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 3)


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    log: Path


@contextmanager
def serve(
    *options: str,
    command: Sequence[str] = AUGMENT_APP,
    address: str = "localhost",
    environment: Mapping[str, str] | None = None,
) -> Iterator[Server]:
    """Run `command`, which ends with its port option, from an empty folder until the block ends."""
    with socket.create_server((address, 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as folder:
        log = Path(folder, "server.log")
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*command, str(port), *options],
                cwd=folder,
                env={**os.environ, **(environment or {})},
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not is_listening(address, port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The app did not start:\n{log.read_text(encoding='utf-8')}")
                time.sleep(0.02)
            yield Server(f"http://{address}:{port}", process.pid, log)
        finally:
            process.kill()
            process.wait()


def streamlit_run(script: Path, *options: str) -> AbstractContextManager[Server]:
    command = (sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true", *options)
    return serve(command=(*command, "--server.port"))


def is_listening(address: str, port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex((address, port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    """The browser that CHROMIUM names, else the one on PATH, else Playwright's own."""
    executable = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable, args=_BROWSER_OPTIONS)
        yield browser
        browser.close()


def new_visitor(
    browser: Browser,
    language: str = "en",
    theme: Literal["light", "dark"] = "light",
    size: tuple[int, int] = PROJECTOR,
) -> Page:
    """A blank tab with cookies and storage of its own."""
    page = browser.new_page(
        locale={"en": "en-US", "ja": "ja-JP"}[language],
        color_scheme=theme,
        viewport={"width": size[0], "height": size[1]},
    )
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    return page


def settle(page: Page) -> None:
    """Wait until the page is drawn and its script has been at rest for a moment."""
    page.wait_for_function(
        """since => {
            const resting = document.querySelector('[data-test-script-state="notRunning"] h1')
                && !document.querySelector('[data-stale="true"], [data-testid="stSkeleton"]')
            since.time = resting ? since.time ?? performance.now() : null
            return resting && performance.now() - since.time > 250
        }""",
        arg={"time": None},
        polling=50,
    )


def scored(page: Page) -> None:
    """Wait until there are candidates, and all have their model scores."""
    page.wait_for_function(
        """() => {
            const scores = [...document.querySelectorAll("[data-score=fluency]")]
            return scores.length && scores.every(score => score.textContent !== "…")
        }""",
        polling=50,
    )
    settle(page)
