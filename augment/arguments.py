"""Checks what callers pass to `Augmenter`, and puts it in one shape."""

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple

from augment.errors import AugmentError
from augment.methods import METHODS
from augment.methods.request import Settings
from augment.scoring import SCORES
from augment.text import LANGUAGES, check_length
from augment.text.candidate import Entity
from augment.text.tokens import Span

MAX_CANDIDATES = 100
MAX_MASKS = 5


class Row(NamedTuple):
    text: str
    label: str | None
    entities: tuple[Entity, ...]


def _check_choice(name: str, value: object, choices: Iterable[str]) -> None:
    if value not in list(choices):
        raise AugmentError("text.bad_choice", name=name, value=value, choices=", ".join(choices))


def _check_whole(name: str, value: Any, least: int, most: int) -> None:
    if not (isinstance(value, Integral) and least <= int(value) <= most):
        raise AugmentError("text.bad_whole_number", name=name, value=value, least=least, most=most)


def check_options(method: str, settings: Settings, thresholds: Mapping[str, float]) -> None:
    _check_choice("method", method, METHODS)
    if settings.language is not None:
        _check_choice("language", settings.language, LANGUAGES)
    if not (isinstance(settings.alpha, Real) and 0 <= settings.alpha <= 1):
        raise AugmentError("text.bad_alpha", value=settings.alpha)
    _check_whole("masks", settings.masks, 1, MAX_MASKS)
    for name in thresholds:
        _check_choice("threshold", name, SCORES)


def check_count(n: int, least: int = 0) -> None:
    _check_whole("n", n, least, MAX_CANDIDATES)


def _is_missing(value: object) -> bool:
    """None, NaN or pandas' NA, told without importing pandas."""
    return (
        value is None or (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"
    )


def rows(
    texts: Iterable[str], labels: Iterable[object] | None, entities: Iterable[Iterable[Entity]] | None
) -> list[Row]:
    if isinstance(texts, str):
        raise AugmentError("text.not_a_list")
    listed = ["" if _is_missing(text) else str(text) for text in texts]
    for text in listed:
        check_length(text)
    names = (
        [None] * len(listed)
        if labels is None
        else [None if _is_missing(label) else str(label) for label in labels]
    )
    tagged = (
        [()] * len(listed) if entities is None else [tuple(Entity(*one) for one in row) for row in entities]
    )
    for name, column in (("labels", names), ("entities", tagged)):
        if len(column) != len(listed):
            raise AugmentError("text.length_mismatch", name=name, count=len(column), texts=len(listed))
    for text, row in zip(listed, tagged, strict=True):
        for start, end, _ in row:
            _check_span(text, start, end)
    return list(map(Row, listed, names, tagged))


def _check_span(text: str, start: int, end: int) -> None:
    if not 0 <= start < end <= len(text):
        raise AugmentError("text.bad_span", start=start, end=end, length=len(text))


def masks(row: Row, typed: Sequence[Span], clicked: Iterable[Span]) -> list[Span]:
    """The chosen masks in order, without those that would cut into another or into an entity."""
    taken = [(start, end) for start, end, _ in row.entities]
    chosen = []
    for start, end in (*typed, *clicked):
        _check_span(row.text, start, end)
        if not any(start < other_end and other_start < end for other_start, other_end in taken):
            taken.append((start, end))
            chosen.append((start, end))
    if len(chosen) > MAX_MASKS:
        raise AugmentError("text.too_many_masks", count=len(chosen), limit=MAX_MASKS)
    return sorted(chosen)
