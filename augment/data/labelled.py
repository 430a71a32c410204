"""What an experiment learns from. Test rows are given only where a set comes with a split of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from augment.text.candidate import Entity


@dataclass(frozen=True)
class LabelledData:
    name: str
    texts: Sequence[str]
    labels: Sequence[str]
    test_texts: Sequence[str] | None = None
    test_labels: Sequence[str] | None = None
    groups: Sequence[str] | None = None
    """The author of each of `texts`, where the set names them."""
    variants: Sequence[Sequence[str]] | None = None
    """For each of `texts`, the new rows that a file already holds for it."""
    variant_methods: frozenset[str] = frozenset()
    """The methods that made them. One that learns from labels has seen every row, test rows too."""


@dataclass(frozen=True)
class TaggedData:
    name: str
    texts: Sequence[str]
    entities: Sequence[Sequence[Entity]]
    test_texts: Sequence[str] | None = None
    test_entities: Sequence[Sequence[Entity]] | None = None
