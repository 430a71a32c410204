import sys

import pytest

from benchmarks.live_app import chromium, new_visitor, serve, settle


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(server, browser):
    """`visit("/compare?seeds=2", language="ja", theme="dark", size=PHONE)` is a new visitor's page.

    The test fails if a page asks another host for anything, or if the server logs a traceback.
    """
    pages, outside, servers = [], [], {}

    def open_page(path="/", *, at=server, wait=True, **options):
        servers.setdefault(at, at.log.stat().st_size)
        page = new_visitor(browser, **options)
        pages.append(page)
        own = (at.url, "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or outside.append(request.url))
        page.goto(at.url + path)
        if wait:
            settle(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not outside
    for used, start in servers.items():
        logged = used.log.read_bytes()[start:].decode() if used.log.exists() else ""
        assert "Traceback" not in logged, logged


@pytest.fixture(scope="session")
def classroom(tmp_path_factory):
    """A server started for a class, with no network and no models, at a second loopback address."""
    offline = {"HF_HUB_CACHE": str(tmp_path_factory.mktemp("no_models")), "HF_HUB_OFFLINE": "1"}
    address = "127.0.0.1" if sys.platform == "darwin" else "127.0.0.2"  # macOS has only the one
    options = ("--host", address, "--model-en", "teachers/own-model")
    with serve(*options, address=address, environment=offline) as running:
        yield running
