"""One heavy computation at a time, with people who are waiting served before long runs.

Two torch computations at once are far slower than one after the other, and a fast tokenizer is not
safe under threads, so every model call takes a turn.
"""

import heapq
import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# A long run that has waited this long goes next, so that a busy class cannot stall it for ever.
BACKGROUND_PATIENCE_SECONDS = 3.0

_changed = threading.Condition()
_waiting: list[tuple[float, int]] = []
_tickets = itertools.count()
_busy = False


class _ThreadState(threading.local):
    background = False
    holds_turn = False


_thread = _ThreadState()


@contextmanager
def background() -> Iterator[None]:
    """Mark this thread's work as a long run, which lets others go first."""
    before, _thread.background = _thread.background, True
    try:
        yield
    finally:
        _thread.background = before


@contextmanager
def turn() -> Iterator[None]:
    """Hold the processor for one short batch of work. Turns may nest."""
    global _busy
    if _thread.holds_turn:
        yield
        return
    ticket = (time.monotonic() + BACKGROUND_PATIENCE_SECONDS * _thread.background, next(_tickets))
    with _changed:
        heapq.heappush(_waiting, ticket)
        try:
            _changed.wait_for(lambda: not _busy and _waiting[0] == ticket)
        finally:
            _waiting.remove(ticket)
            heapq.heapify(_waiting)
            _changed.notify_all()
        _busy = _thread.holds_turn = True
    try:
        yield
    finally:
        with _changed:
            _busy = _thread.holds_turn = False
            _changed.notify_all()
