"""Who may see which row: the test split, nested training samples, and validation folds."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from augment.data.labelled import LabelledData, TaggedData
from augment.errors import AugmentError
from augment.text import detect_language
from augment.text.candidate import Entity
from augment.text.tokens import Language

TEST_SHARE = 0.2
MAX_TEST_ROWS = 5_000
MIN_ROWS = 20
MAX_CLASSES = 200
SPLIT_SEED = 42
NO_FOLD = -1


class Row(NamedTuple):
    text: str
    label: int
    """An index into the split's classes."""
    entities: tuple[Entity, ...] = ()
    reviewed: tuple[str, ...] = ()
    """The variants that came with the data."""
    fold: int = NO_FOLD


@dataclass(frozen=True, eq=False)
class Split:
    name: str
    classes: tuple[str, ...]
    """Empty for entity-tagged data."""
    train: Sequence[Row]
    test: Sequence[Row]
    duplicates: int = 0
    """How many rows were left out because they are empty or repeat another's text."""
    reviewed_methods: frozenset[str] = frozenset()

    @cached_property
    def language(self) -> Language:
        return Counter(detect_language(row.text) for row in self.train[:200]).most_common(1)[0][0]


def identity(text: str) -> str:
    """What two texts share when they differ only in case, character width or spacing."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def stratified_order(strata: Sequence[object], seed: int) -> np.ndarray:
    """A shuffle of which every prefix has the strata in proportion, so that small samples nest in large."""
    random = np.random.default_rng(seed)
    _, codes, counts = np.unique(np.asarray(strata), return_inverse=True, return_counts=True)
    grouped = np.lexsort((random.random(len(codes)), codes))
    rank = np.arange(len(codes)) - np.repeat(np.cumsum(counts) - counts, counts)
    position = (rank + 0.5) / np.repeat(counts, counts)
    return grouped[np.lexsort((random.random(len(codes)), position))]


def shuffled(rows: Sequence[Row], seed: int) -> list[Row]:
    return [rows[index] for index in stratified_order([row.label for row in rows], seed)]


def with_folds(rows: Sequence[Row], folds: int) -> list[Row]:
    """Deal each class's rows round the folds. Fold 0 is dealt last, so it never takes a whole class."""
    by_class = sorted(range(len(rows)), key=lambda index: rows[index].label)
    fold_of = {index: (turn + 1) % folds for turn, index in enumerate(by_class)}
    class_size = Counter(row.label for row in rows)
    return [
        row._replace(fold=fold_of[index] if class_size[row.label] > 1 else NO_FOLD)
        for index, row in enumerate(rows)
    ]


def _rows(data: LabelledData | TaggedData) -> tuple[tuple[str, ...], list[Row], list[Row]]:
    if isinstance(data, TaggedData):

        def tagged(texts: Iterable[str], entities: Iterable[Sequence[Entity]]) -> list[Row]:
            return [Row(text, 0, tuple(found)) for text, found in zip(texts, entities, strict=True)]

        return (), tagged(data.texts, data.entities), tagged(data.test_texts or (), data.test_entities or ())

    classes = tuple(sorted({*data.labels, *(data.test_labels or ())}))
    code = {name: index for index, name in enumerate(classes)}
    variants = data.variants or [()] * len(data.texts)
    train = zip(data.texts, data.labels, variants, strict=True)
    test = zip(data.test_texts or (), data.test_labels or (), strict=True)
    return (
        classes,
        [Row(text, code[label], reviewed=tuple(reviewed)) for text, label, reviewed in train],
        [Row(text, code[label]) for text, label in test],
    )


def _first_of_each_text(rows: Sequence[Row], seen: set[str]) -> list[int]:
    kept = []
    for index, row in enumerate(rows):
        if (key := identity(row.text)) not in seen:
            seen.add(key)
            kept.append(index)
    return kept


def _check(classes: Sequence[str], rows: Sequence[Row]) -> None:
    if len(rows) < MIN_ROWS:
        raise AugmentError("lab.too_few_rows", rows=len(rows), minimum=MIN_ROWS)
    if not classes:
        if not any(row.entities for row in rows):
            raise AugmentError("lab.no_entities")
        return
    counts = Counter(row.label for row in rows)
    if len(counts) == 1:
        raise AugmentError("lab.one_class", label=classes[rows[0].label])
    if len(classes) > MAX_CLASSES:
        raise AugmentError("lab.too_many_classes", classes=len(classes), maximum=MAX_CLASSES)
    for label, count in counts.items():
        if count == 1:
            raise AugmentError("lab.class_of_one", label=classes[label])


def distinct_rows(data: LabelledData) -> tuple[tuple[str, ...], list[Row]]:
    """The classes and the training rows, each text once, for cross-validation."""
    classes, rows, _ = _rows(data)
    rows = [rows[index] for index in _first_of_each_text(rows, {""})]
    _check(classes, rows)
    return classes, rows


def split_data(data: LabelledData | TaggedData) -> Split:
    """Keep each text once, then use the set's own test rows or set a fifth aside."""
    classes, all_train, all_test = _rows(data)
    seen = {""}
    test = [all_test[index] for index in _first_of_each_text(all_test, seen)]
    kept = _first_of_each_text(all_train, seen)
    train = [all_train[index] for index in kept]
    duplicates = len(all_train) + len(all_test) - len(train) - len(test)
    _check(classes, train + test)

    if test:
        test = shuffled(test, SPLIT_SEED)[:MAX_TEST_ROWS]
    else:
        groups = data.groups if isinstance(data, LabelledData) else None
        strata: list[object] = [groups[index] if groups else all_train[index].label for index in kept]
        rows = [train[index] for index in stratified_order(strata, SPLIT_SEED)]
        cut = min(round(len(rows) * TEST_SHARE), MAX_TEST_ROWS)
        test, train = rows[:cut], rows[cut:]
    # In class order, the test labels are told in full by their counts.
    test.sort(key=lambda row: row.label)
    methods = data.variant_methods if isinstance(data, LabelledData) else frozenset()
    return Split(data.name, classes, train, test, duplicates, methods)
