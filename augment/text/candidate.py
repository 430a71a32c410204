"""A candidate is a list of edits against an untouched source text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Edit(NamedTuple):
    """Put `replacement` in place of `source[start:end]`."""

    start: int
    end: int
    replacement: str
    operation: str


class Entity(NamedTuple):
    """A tagged mention at `text[start:end]`."""

    start: int
    end: int
    type: str


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    source: str
    edits: tuple[Edit, ...]
    """In order of position, and never overlapping."""
    scores: Mapping[str, float]
    entities: tuple[Entity, ...] = ()
    """The source's entities, at their offsets in `text`."""
    rejected: str | None = None
    """Why it was turned down, as a key of the message catalogue."""


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    text = ""
    position = 0
    for start, end, replacement, _ in edits:
        text += source[position:start] + replacement
        position = end
    return text + source[position:]


def shift_entities(entities: Iterable[Entity], edits: tuple[Edit, ...]) -> tuple[Entity, ...]:
    """Where the entities lie once the edits are made. An edit is outside an entity, or replaces it whole."""

    def growth(earlier: Iterable[Edit]) -> int:
        return sum(len(edit.replacement) - (edit.end - edit.start) for edit in earlier)

    return tuple(
        Entity(
            start + growth(edit for edit in edits if edit.end <= start),
            end + growth(edit for edit in edits if edit.start < end),
            kind,
        )
        for start, end, kind in entities
    )
