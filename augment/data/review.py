"""A person's pass over the new rows: which to keep, and what to correct."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from augment.data.dataset import Dataset
from augment.data.labelled import LabelledData
from augment.data.new_rows import NewRow
from augment.data.provenance import CORRECTED
from augment.errors import AugmentError
from augment.text.candidate import Edit, Entity


def doubts(rows: Sequence[NewRow]) -> list[float]:
    """From 0 to 1: the share of rows that do better, on the score where this row does worst.

    Ranks make the scores comparable. Less is worse, except for the share changed.
    """
    ranked = defaultdict(list)
    for row in rows:
        for name, value in row.scores.items():
            ranked[name].append(value)
    for values in ranked.values():
        values.sort()

    def doubt(name: str, value: float) -> float:
        values = ranked[name]
        below = (bisect_left(values, value) + bisect_right(values, value)) / 2 / len(values)
        return below if name == "changed" else 1 - below

    return [max((doubt(*score) for score in row.scores.items()), default=0.0) for row in rows]


def _common_start(first: str, second: str) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))


def _entities_in(text: str, row: NewRow) -> tuple[Entity, ...]:
    """The row's entities in a corrected text. Those before and after the correction only move."""
    head = _common_start(row.text, text)
    tail = _common_start(row.text[head:][::-1], text[head:][::-1])
    found = []
    position = 0
    for start, end, kind in row.entities:
        mention = row.text[start:end]
        expected = start + len(text) - len(row.text) if start >= len(row.text) - tail else start
        places = [at for at in range(position, len(text)) if text.startswith(mention, at)]
        if not places:
            raise AugmentError("file.mention_lost", mention=mention)
        start = min(places, key=lambda at: abs(at - expected))
        position = start + len(mention)
        found.append(Entity(start, position, kind))
    return tuple(found)


class Review:
    """Rows are known by their index in `rows`. Nothing is lost: any decision can be taken back."""

    def __init__(self, dataset: Dataset, rows: Sequence[NewRow]) -> None:
        self.dataset = dataset
        self.rows = rows
        self.doubts = doubts(rows)
        self.order = sorted(range(len(rows)), key=lambda index: -self.doubts[index])
        """Most doubtful first."""
        self.dropped: set[int] = set()
        self.corrected: dict[int, NewRow] = {}
        self.revision = 0
        """Goes up with every decision."""

    def current(self, index: int) -> NewRow:
        return self.corrected.get(index, self.rows[index])

    def keep(self, index: int, keep: bool) -> None:
        (self.dropped.discard if keep else self.dropped.add)(index)
        self.revision += 1

    def correct(self, index: int, text: str | None = None, label: str | None = None) -> None:
        """Only a row that the teacher labelled can be given another label; a variant has its original's."""
        made, current = self.rows[index], self.current(index)
        text = current.text if text is None else text
        if not text.strip():
            raise AugmentError("file.empty_correction")
        if label is None:
            label = current.label
        elif made.label is None:
            raise AugmentError("file.label_follows_source")
        elif label not in self.dataset.class_sizes:
            raise AugmentError("file.no_such_class", name=label)
        self.revision += 1
        if (text, label) == (made.text, made.label):
            self.corrected.pop(index, None)
            return
        edits = () if made.label else (Edit(0, len(self.dataset.texts[made.source]), text, "correction"),)
        # The scores described the row as it was made, so they go.
        self.corrected[index] = NewRow(
            made.source, made.method + CORRECTED, text, {}, edits, _entities_in(text, made), label
        )

    def kept(self) -> list[NewRow]:
        return [self.current(index) for index in range(len(self.rows)) if index not in self.dropped]

    def for_comparison(self) -> LabelledData:
        """The labelled originals with their kept variants. Rows that the teacher labelled stay out."""
        variants = defaultdict(list)
        kept = [row for row in self.kept() if row.label is None]
        for row in kept:
            variants[row.source].append(row.text)
        return replace(
            self.dataset.labelled(),
            variants=[variants[row] for row in self.dataset.original_rows] if kept else None,
            variant_methods=frozenset(row.method.removesuffix(CORRECTED) for row in kept),
        )
