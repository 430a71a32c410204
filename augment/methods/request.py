"""What every method is given, and what it gives back."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from augment.errors import AugmentError
from augment.progress import Progress
from augment.text.document import Change, Document
from augment.text.tokens import Language, Span


@dataclass(frozen=True)
class Settings:
    language: Language | None = None
    alpha: float = 0.1
    masks: int = 1
    model: str | None = None
    protect: tuple[str, ...] = ()
    seed: int = 0
    as_published: bool = False


class Request(NamedTuple):
    document: Document
    n: int
    rng: random.Random
    label: str | None = None
    mask_spans: Sequence[Span] = ()
    """Masks that the user chose. Without them, the method chooses."""
    explain: bool = False
    """Whether to keep the rejected proposals and the fills of each mask."""


def check_labels(requests: Sequence[Request], classes: Sequence[str]) -> None:
    if unknown := {request.label for request in requests} - {None, *classes}:
        raise AugmentError(
            "method.unknown_label", label=min(map(str, unknown)), classes=", ".join(classes[:20])
        )


class Proposal(NamedTuple):
    text: str
    edits: Change
    scores: Mapping[str, float] = {}
    rejected: str | None = None


class Fill(NamedTuple):
    word: str
    probability: float
    rejected: str | None = None


class MaskFills(NamedTuple):
    start: int
    end: int
    fills: tuple[Fill, ...]
    beside: bool = False
    """Whether the word stays, and a fill is put beside it."""


@dataclass
class Outcome:
    accepted: list[Proposal] = field(default_factory=list)
    rejected: list[Proposal] = field(default_factory=list)
    fills: list[MaskFills] = field(default_factory=list)


@dataclass(frozen=True)
class Method:
    propose: Callable[[Sequence[Request], Settings, Any, Progress], list[Outcome]]
    """Its third argument is what `fit` returned."""
    fit: Callable[[Sequence[Document], Sequence[str], Settings, Progress], Any] | None = None
    needs_model: bool = False
    needs_labels: bool = False
    needs_entities: bool = False
