"""Models that the whole class shares. Each loads once, in a thread, while the pages stay usable."""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from augment.errors import AugmentError
from augment.models import masked_lm, sentence_encoder
from augment.models.turns import background
from augment.progress import Progress
from augment.text.tokens import Language
from augment.ui.language import t
from augment.ui.memory import after_loading
from augment.ui.safety import error_text, explain

T = TypeVar("T")

POLL_SECONDS = 0.4
# Importing torch stalls the whole server, so the first visitor's page gets this long to finish loading.
FIRST_PAINT_SECONDS = 1.0
# Without this pause, every click on an offline server would wait on the network again.
RETRY_AFTER_SECONDS = 300.0


class _Load:
    def __init__(self, label: str, load: Callable[[Progress], Any]) -> None:
        self.label = label
        self.share = 0.0
        self.result: Any = None
        self.error: AugmentError | None = None
        self.retry_at = float("inf")
        self.finished = threading.Event()
        thread = threading.Timer(0.0 if _loads else FIRST_PAINT_SECONDS, self._run, (load,))
        thread.daemon = True
        thread.start()

    def _report(self, share: float) -> None:
        self.share = min(max(share, 0.0), 1.0)

    def _run(self, load: Callable[[Progress], Any]) -> None:
        try:
            with background():
                self.result = load(self._report)
            after_loading()
        except Exception as error:
            self.error = explain(error)
            self.retry_at = time.monotonic() + RETRY_AFTER_SECONDS
        finally:
            self.finished.set()


class NotReadyError(Exception):
    """Something is still loading, or could not be loaded. `when_ready` tells the visitor which."""

    def __init__(self, load: _Load) -> None:
        self.load = load


_loads: dict[Hashable, _Load] = {}
_loads_lock = threading.Lock()


def shared(key: Hashable, label: str, load: Callable[[Progress], T]) -> T:
    """The result of `load`, which is kept for good: `key` must not hold anything that a visitor typed."""
    with _loads_lock:
        if key not in _loads or time.monotonic() >= _loads[key].retry_at:
            _loads[key] = _Load(label, load)
        current = _loads[key]
    if not current.finished.is_set() or current.error:
        raise NotReadyError(current)
    return current.result


def need_masked_lm(language: Language, name: str | None) -> None:
    label = {"ja": "app.loading_japanese", "en": "app.loading_english"}[language]
    shared(("masked LM", language, name), label, lambda progress: masked_lm(language, name, progress))


def need_encoder() -> None:
    shared("encoder", "app.loading_encoder", sentence_encoder)


def retry_failures() -> None:
    with _loads_lock:
        for load in _loads.values():
            if load.error:
                load.retry_at = 0.0


@st.fragment(run_every=POLL_SECONDS)
def _show_progress(load: _Load) -> None:
    if load.finished.is_set():
        st.rerun()
    st.progress(load.share, t(load.label))


@contextmanager
def when_ready(key: str, missing: str = "app.missing_method") -> Iterator[None]:
    """Run the block if its models are there. Else show their progress, or what is `missing` and why."""
    try:
        yield
    except NotReadyError as not_ready:
        load = not_ready.load
        with st.container():
            if load.error:
                st.warning(f"**{t(missing)}**\n\n{error_text(load.error)}", icon=":material/cloud_off:")
                st.button(t("app.retry"), key=f"retry.{key}", on_click=retry_failures, size="small")
            else:
                _show_progress(load)
