"""One function over many batches, in several processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from augment.errors import AugmentError

Item = TypeVar("Item")
Result = TypeVar("Result")

_function: Callable[[Any], Any]


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    # Each worker has one core, on which numpy's own threads would only spin. It must be loaded to be limited.
    import_module("numpy")
    threadpool_limits(1)
    # Ctrl-C reaches every process of the terminal, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started meanwhile inherits this, and so is deaf to Ctrl-C even while it still imports."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _call(item: Any) -> Any:
    return _function(item)


def map_in_processes(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[Result, None, None]:
    """Results in order. `function` is sent to each worker once, and few results wait at any time."""
    # A forked child could inherit a parser's lock while another thread holds it.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (function,))
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            with _interrupts_held():
                pending.append(pool.submit(_call, item))
            if len(pending) > 2 * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise AugmentError("file.worker_died") from None
    finally:
        pool.shutdown(cancel_futures=True)
