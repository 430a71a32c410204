"""Progress for work that a page waits on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from augment.progress import Progress

# Quick work shows no bar, and slow work does not flood the browser.
QUIET_SECONDS = 0.4
REDRAW_SECONDS = 0.15


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar that appears once the work has taken a moment. A touched widget ends the work here."""
    slot = st.empty()
    next_draw = time.monotonic() + QUIET_SECONDS

    def report(share: float) -> None:
        nonlocal next_draw
        if time.monotonic() >= next_draw:
            slot.progress(min(max(share, 0.0), 1.0), label)
            next_draw = time.monotonic() + REDRAW_SECONDS

    try:
        yield report
    finally:
        slot.empty()
