"""Making the new rows of a table, a batch at a time."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from math import ceil
from typing import NamedTuple

from augment.augmenter import Augmenter
from augment.data.dataset import Dataset
from augment.data.limits import MAX_PER_ROW
from augment.data.recipe import Recipe
from augment.data.workers import map_in_processes
from augment.errors import AugmentError
from augment.methods import METHODS
from augment.progress import Progress, part_of, silent
from augment.scoring import MODEL_SCORES, SCORES
from augment.text import MAX_TEXT_LENGTH
from augment.text.candidate import Edit, Entity

_BATCH_ROWS = 500
# Small enough that a stopped run loses little, large enough for the model to pack by length.
_MODEL_BATCH_ROWS = 128
# Below this, starting the workers takes longer than they save.
_PARALLEL_FROM_ROWS = 5_000


class NewRow(NamedTuple):
    source: int
    """The index of its original, or of its text in the unlabelled file."""
    method: str
    text: str
    scores: Mapping[str, float]
    edits: tuple[Edit, ...] = ()
    entities: tuple[Entity, ...] = ()
    label: str | None = None
    """Given only where the row has no original to take it from."""


class _Batch(NamedTuple):
    rows: Sequence[int]
    texts: Sequence[str]
    labels: Sequence[str]
    entities: Sequence[Sequence[Entity]] | None
    n: int


def score_names(recipe: Recipe) -> list[str]:
    """The scores that the recipe's new rows can carry."""
    methods = [METHODS[name] for name in recipe.methods]
    scored = recipe.score or not MODEL_SCORES.isdisjoint(recipe.thresholds)
    present = {
        "changed": True,
        "probability": any(method.needs_model for method in methods),
        **dict.fromkeys(MODEL_SCORES, scored),
        "label": any(method.needs_labels for method in methods),
    }
    return [name for name in SCORES if present[name] and methods]


def check_lengths(dataset: Dataset) -> None:
    for line, text in zip(dataset.lines, dataset.texts, strict=True):
        if len(text) > MAX_TEXT_LENGTH:
            raise AugmentError("file.text_too_long", line=line, length=len(text), limit=MAX_TEXT_LENGTH)


def _in_turn(lists: Sequence[Sequence[NewRow]]) -> Iterator[NewRow]:
    """The first of each list, then the second of each, and so on."""
    return (row for row in chain.from_iterable(zip_longest(*lists)) if row is not None)


@dataclass(frozen=True)
class _Methods:
    """All that a worker process needs."""

    augmenters: Mapping[str, Augmenter]

    def __call__(self, batch: _Batch, progress: Progress = silent) -> list[list[NewRow]]:
        count = len(self.augmenters)
        offers = [
            self._offer(name, batch, part_of(progress, index / count, (index + 1) / count))
            for index, name in enumerate(self.augmenters)
        ]
        rows = []
        for text, *lists in zip(batch.texts, *offers, strict=True):
            # The text says which method goes first, so that none is left out when n is small.
            first = zlib.crc32(text.encode(errors="replace")) % count if count else 0
            rows.append(list(_in_turn(lists[first:] + lists[:first])))
        return rows

    def _offer(self, name: str, batch: _Batch, progress: Progress) -> list[list[NewRow]]:
        needs_labels = METHODS[name].needs_labels
        usable = [
            at
            for at, text in enumerate(batch.texts)
            if text.strip() and (batch.labels[at] or not needs_labels)
        ]
        offers: list[list[NewRow]] = [[] for _ in batch.rows]
        results = self.augmenters[name].augment(
            [batch.texts[at] for at in usable],
            batch.n,
            [batch.labels[at] for at in usable] if needs_labels else None,
            entities=None if batch.entities is None else [batch.entities[at] for at in usable],
            progress=progress,
        )
        for at, candidates in zip(usable, results, strict=True):
            offers[at] = [
                NewRow(batch.rows[at], name, each.text, each.scores, each.edits, each.entities)
                for each in candidates
            ]
        return offers


class RowMaker:
    """Applies a recipe to a data set. Methods that learn are fitted once, on all of its rows."""

    def __init__(self, dataset: Dataset, recipe: Recipe) -> None:
        methods = [METHODS[name] for name in recipe.methods]
        if recipe.balance or any(method.needs_labels for method in methods):
            dataset.require_labels()
        if dataset.entities is None and any(method.needs_entities for method in methods):
            raise AugmentError("file.no_entities")
        check_lengths(dataset)
        self.dataset = dataset
        self.recipe = recipe
        scored = "similarity" in score_names(recipe)
        self.uses_models = scored or any(method.needs_model for method in methods)
        self._originals = frozenset(dataset.texts)
        self._unfitted = [
            name for name in recipe.methods if METHODS[name].needs_labels or METHODS[name].needs_entities
        ]
        self._methods = _Methods(
            {
                name: Augmenter(
                    name,
                    language=recipe.language,
                    alpha=recipe.alpha,
                    masks=recipe.masks,
                    model=recipe.model,
                    protect=recipe.protect,
                    seed=recipe.seed,
                    score=scored,
                    as_published=recipe.as_published,
                    thresholds=dict(recipe.thresholds),
                )
                for name in recipe.methods
            }
        )

    def preview(self, count: int, progress: Progress = silent) -> list[NewRow]:
        """The new rows of the first few texts, `n` each."""
        progress = self._fit(progress)
        rows = [row for row, text in enumerate(self.dataset.texts[:_BATCH_ROWS]) if text.strip()][:count]
        return list(chain.from_iterable(self._make(rows, self.recipe.n, progress, jobs=1)))

    def rows(self, progress: Progress = silent, jobs: int = 1) -> Iterator[list[NewRow]]:
        """The new rows of each original in turn. The result does not depend on `jobs`."""
        progress = self._fit(progress)
        every_row = range(len(self.dataset.texts))
        if not self.recipe.balance:
            yield from self._make(every_row, self.recipe.n, progress, jobs)
            return
        top_up = defaultdict(list)
        for new_row in self._balance(progress, jobs):
            top_up[new_row.source].append(new_row)
        yield from (top_up.pop(row, []) for row in every_row)

    def _fit(self, progress: Progress) -> Progress:
        """Returns the progress of what comes after."""
        share = 0.3 * any(METHODS[name].needs_labels for name in self._unfitted)
        waiting = list(self._unfitted)
        for index, name in enumerate(waiting):
            needs_labels = METHODS[name].needs_labels
            rows = self.dataset.labelled_rows if needs_labels else range(len(self.dataset.texts))
            batch = self._batch(rows, 0)
            self._methods.augmenters[name].fit(
                batch.texts,
                batch.labels if needs_labels else None,
                entities=batch.entities,
                progress=part_of(progress, share * index / len(waiting), share * (index + 1) / len(waiting)),
            )
            self._unfitted = waiting[index + 1 :]
        return part_of(progress, share, 1)

    def _batch(self, rows: Sequence[int], n: int) -> _Batch:
        dataset = self.dataset
        entities = None if dataset.entities is None else [dataset.entities[row] for row in rows]
        return _Batch(
            rows, [dataset.texts[row] for row in rows], [dataset.labels[row] for row in rows], entities, n
        )

    def _make(self, rows: Sequence[int], n: int, progress: Progress, jobs: int) -> Iterator[list[NewRow]]:
        size = _MODEL_BATCH_ROWS if self.uses_models else _BATCH_ROWS
        starts = range(0, len(rows), size)
        batches = (self._batch(rows[start : start + size], n) for start in starts)
        parts = [part_of(progress, start / len(rows), min((start + size) / len(rows), 1)) for start in starts]
        if jobs > 1 and not self.uses_models and len(rows) >= _PARALLEL_FROM_ROWS:
            results = map_in_processes(self._methods, batches, jobs)
        else:
            results = (self._methods(batch, part) for batch, part in zip(batches, parts, strict=True))
        try:
            for offers, part in zip(results, parts, strict=True):
                yield from (self._distinct(offered)[:n] for offered in offers)
                part(1)
        finally:
            results.close()

    def _distinct(self, offered: Sequence[NewRow]) -> list[NewRow]:
        """A new row repeats neither its siblings nor any original, which may have another label."""
        by_text: dict[str, NewRow] = {}
        for row in offered:
            if row.text not in self._originals:
                by_text.setdefault(row.text, row)
        return list(by_text.values())

    def _balance(self, progress: Progress, jobs: int) -> Iterator[NewRow]:
        classes = defaultdict(list)
        for row in self.dataset.labelled_rows:
            classes[self.dataset.labels[row]].append(row)
        largest = max(map(len, classes.values()))
        total = sum(largest - len(rows) for rows in classes.values())
        done = 0
        for rows in classes.values():
            if lacking := largest - len(rows):
                yield from self._top_up(
                    rows, lacking, part_of(progress, done / total, (done + lacking) / total), jobs
                )
                done += lacking

    def _top_up(self, rows: Sequence[int], lacking: int, progress: Progress, jobs: int) -> list[NewRow]:
        """Spreads the new rows evenly over the class, asking for more while some rows give too few."""
        rows = random.Random(self.recipe.seed).sample(rows, len(rows))
        asked = min(len(rows), 2 * lacking)
        n = min(ceil(lacking / len(rows)) + 1, MAX_PER_ROW)
        while True:
            made = self._distinct(list(_in_turn(list(self._make(rows[:asked], n, progress, jobs)))))
            if len(made) >= lacking or (n == MAX_PER_ROW and asked == len(rows)):
                return made[:lacking]
            asked, n = min(4 * asked, len(rows)), min(4 * n, MAX_PER_ROW)
            progress = part_of(progress, 1, 1)
