"""Candidates and scores for one text, remembered so that sorting and filtering run no model."""

import threading
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from cachetools import LRUCache

from augment.augmenter import Augmenter, Inspection
from augment.methods import METHODS
from augment.models import offered_models
from augment.models.turns import background, turn
from augment.progress import Progress, silent
from augment.scoring import with_model_scores
from augment.text.candidate import Candidate
from augment.text.protection import TYPED_MASK
from augment.text.tokens import Language, Span
from augment.ui.examples import BUILT_IN_LINES
from augment.ui.markup import Line
from augment.ui.memory import hand_back
from augment.ui.warmup import need_encoder, need_masked_lm, shared

T = TypeVar("T")

LABELS = ("positive", "negative")
TEACHING_ROWS = 200
# A memory's size is counted in characters of candidates, a few megabytes at most.
MEMORY_CHARACTERS = 1_000_000
_CHARACTERS_OF_OVERHEAD = 200
_SHORT_TEXT = 500


@dataclass(frozen=True)
class Request:
    line: Line
    language: Language
    method: str
    n: int = 5
    alpha: float = 0.1
    masks: int = 1
    model: str | None = None
    protect: tuple[str, ...] = ()
    seed: int = 0
    as_published: bool = False
    label: str | None = None
    mask_spans: tuple[Span, ...] = ()
    mentions: tuple[Line, ...] = ()
    """Where `mention` finds other mentions."""

    def __post_init__(self) -> None:
        # Widgets are checked in the browser, which a visitor controls.
        if self.model is not None and self.model not in offered_models(self.language):
            object.__setattr__(self, "model", None)

    @property
    def settings(self) -> dict[str, Any]:
        """The options of `Augmenter` that can change without fitting again."""
        return {name: getattr(self, name) for name in ("alpha", "masks", "protect", "seed", "as_published")}

    @property
    def has_gaps(self) -> bool:
        """Then there is no source sentence to measure similarity and fluency against."""
        return TYPED_MASK in self.line.text

    @property
    def is_built_in(self) -> bool:
        return not self.protect and BUILT_IN_LINES.issuperset([self.line, *self.mentions])


class Memory:
    def __init__(self) -> None:
        self._entries: LRUCache[Hashable, tuple[Any, int]] = LRUCache(
            MEMORY_CHARACTERS, lambda entry: entry[1]
        )
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._entries.get(key, (None,))[0]

    def remember(self, key: Hashable, size: int, compute: Callable[[], T]) -> T:
        value = self.get(key)
        if value is None:
            value = compute()
            with self._lock:
                self._entries[key] = (value, min(size, MEMORY_CHARACTERS))
        return value


_built_in_memory = Memory()
# With a whole class in the queue for turns, scores would grow impatient and overtake the candidates.
_scorers = threading.Semaphore(2)


def _memory(request: Request) -> Memory:
    """What a visitor typed stays in that visitor's session. The examples are worked out once for all."""
    return _built_in_memory if request.is_built_in else st.session_state.setdefault("answers", Memory())


def remembered(kind: str, request: Request, compute: Callable[[], T]) -> T:
    size = (len(request.line.text) + _CHARACTERS_OF_OVERHEAD) * (request.n + 5)
    return _memory(request).remember((kind, request), size, compute)


def teaching_rows(language: str) -> tuple[list[str], list[str]]:
    """The starter rows from which label-aware methods learn on these pages."""
    from augment.data.catalogue import load_labelled

    starter = load_labelled(f"starter_{language}")
    step = len(starter.texts) // TEACHING_ROWS
    return list(starter.texts[::step]), list(starter.labels[::step])


def _augmenter(request: Request) -> Augmenter:
    method, language, model = request.method, request.language, request.model
    unfitted = Augmenter(method, language=language, model=model)
    if METHODS[method].needs_model:
        need_masked_lm(language, model)
    if METHODS[method].needs_labels:
        return shared(
            (method, language, model),
            "app.fitting",
            lambda progress: unfitted.fit(*teaching_rows(language), progress=progress),
        )
    if METHODS[method].needs_entities:
        texts, entities = zip(*request.mentions, strict=True)
        return unfitted.fit(texts, entities=entities)
    return unfitted


def inspect(request: Request) -> Inspection:
    """Raises NotReadyError while the method's models are loading."""

    def compute() -> Inspection:
        augmenter = _augmenter(request).with_settings(**request.settings)
        text, entities = request.line
        # One turn for all of a short text's steps, so that it queues once behind the long runs.
        with turn() if METHODS[request.method].needs_model and len(text) <= _SHORT_TEXT else nullcontext():
            return augmenter.inspect(
                text, request.n, label=request.label, mask_spans=request.mask_spans, entities=entities
            )

    return remembered("inspected", request, compute)


def known_scores(request: Request) -> list[Candidate] | None:
    return _memory(request).get(("scored", request))


def score(request: Request, progress: Progress = silent) -> list[Candidate]:
    """The candidates with their model scores. Raises NotReadyError while the models are loading."""
    candidates = inspect(request).candidates

    def compute() -> list[Candidate]:
        if not candidates or request.has_gaps:
            return candidates
        need_masked_lm(request.language, request.model)
        need_encoder()
        # Scores can wait for other visitors' candidates.
        with _scorers, background():
            progress(0.0)
            scored = with_model_scores(
                candidates, language=request.language, model=request.model, progress=progress
            )
        hand_back()
        return scored

    return remembered("scored", request, compute)
