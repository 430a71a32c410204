"""The settings of a comparison, and the fits they call for on a given split."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from augment.augmenter import Augmenter
from augment.errors import AugmentError
from augment.lab.arms import NONE, REVIEWED, UNLABELLED, Arm, with_controls
from augment.lab.classifiers import TAGGER, kind_of
from augment.lab.results import Cell
from augment.lab.splits import SPLIT_SEED, Row, Split, shuffled
from augment.methods import METHODS

MAX_SEEDS = 50
MIN_SIZE = 4

Size = int | float
"""A number of training rows or, as a float, a share of them: 1.0 is all."""


def fitted_reviewed_methods(split: Split) -> list[str]:
    """Those that made the data's own variants and learnt from all its rows, so from the test rows too."""
    return sorted(name for name in split.reviewed_methods if name in METHODS and METHODS[name].needs_labels)


def own_arms(split: Split) -> list[Arm]:
    """The fair test of the variants that came with the data, if any did."""
    if fitted := fitted_reviewed_methods(split):
        return [Arm(name) for name in fitted]
    return [Arm(REVIEWED)] if any(row.reviewed for row in split.train) else []


@dataclass(frozen=True)
class Comparison:
    arms: Sequence[Arm] = (Arm("eda"), Arm("mlm"))
    """The arms to test. The controls are added."""
    sizes: Sequence[Size] = (100, 300)
    classifiers: Sequence[str] = ("tfidf",)
    seeds: int = 5
    reference_sizes: Sequence[Size] = ()
    """Further sizes without augmentation, which say what a gain is worth in labelled rows."""
    pool: int | None = None
    """Draw every sample from this many rows, so that the seeds share more of the slow augmentation."""

    @property
    def all_arms(self) -> tuple[Arm, ...]:
        return with_controls(self.arms)

    def pool_size(self, split: Split) -> int:
        return min(len(split.train), self.pool or len(split.train))

    def row_counts(self, sizes: Sequence[Size], split: Split) -> list[int]:
        pool = self.pool_size(split)
        return sorted({round(size * pool) if isinstance(size, float) else size for size in sizes})

    def within(self, split: Split) -> "Comparison":
        """The same, with sizes beyond the data cut down to all of it and hopelessly small ones dropped."""
        pool, least = self.pool_size(split), max(MIN_SIZE, len(split.classes))

        def cut(sizes: Sequence[Size]) -> list[int]:
            return sorted({min(size, pool) for size in self.row_counts(sizes, split) if size >= least})

        return replace(self, sizes=cut(self.sizes) or [pool], reference_sizes=cut(self.reference_sizes))

    def with_reference(self, split: Split) -> "Comparison":
        """The same, with a baseline on twice the largest size where the data has that much."""
        doubled = min(2 * self.row_counts(self.sizes, split)[-1], self.pool_size(split))
        return replace(self, reference_sizes=[doubled])

    def orders(self, split: Split) -> list[list[Row]]:
        """For each seed, the training rows in the order drawn: a sample is the first so many."""
        pool = shuffled(split.train, SPLIT_SEED)[: self.pool_size(split)]
        return [shuffled(pool, seed) for seed in range(self.seeds)]

    def cells(self, split: Split) -> list[Cell]:
        """Every fit, smallest first, and each sample's arms together so that pairs are complete early."""
        sizes = self.row_counts(self.sizes, split)
        return [
            Cell(classifier, arm.name, size, seed)
            for size in self.row_counts([*self.sizes, *self.reference_sizes], split)
            for seed in range(self.seeds)
            for classifier in dict.fromkeys(self.classifiers)
            for arm in self.all_arms
            if size in sizes or arm.name == NONE
        ]

    def check(self, split: Split, has_unlabelled_text: bool = False) -> None:
        """Refuse at once what would fail later."""
        if not 1 <= self.seeds <= MAX_SEEDS:
            raise AugmentError("lab.seeds_range", maximum=MAX_SEEDS)
        sizes = self.row_counts([*self.sizes, *self.reference_sizes], split)
        if not self.sizes or sizes[0] < MIN_SIZE:
            raise AugmentError("lab.size_too_small", minimum=MIN_SIZE)
        if sizes[-1] > self.pool_size(split):
            raise AugmentError(
                "lab.size_beyond_data", size=sizes[-1], rows=self.pool_size(split), test_rows=len(split.test)
            )
        for name in self.classifiers:
            kind_of(name)
            if (name == TAGGER) == bool(split.classes):
                raise AugmentError("lab.needs_entities" if split.classes else "lab.needs_labels", name=name)
        for arm in self.arms:
            self._check_arm(arm, split, has_unlabelled_text)
        for order in self.orders(split) if split.classes else ():
            if len({row.label for row in order[: sizes[0]]}) == 1:
                raise AugmentError("lab.one_class_sample", size=sizes[0], label=split.classes[order[0].label])

    def _check_arm(self, arm: Arm, split: Split, has_unlabelled_text: bool) -> None:
        if arm.method in METHODS:
            # Its constructor refuses a bad option.
            Augmenter(arm.method, **arm.options)
        needs_entities = arm.method in METHODS and METHODS[arm.method].needs_entities
        if arm.is_fitted and needs_entities == bool(split.classes):
            raise AugmentError("lab.needs_entities" if split.classes else "lab.needs_labels", name=arm.method)
        if arm.method == REVIEWED and not any(row.reviewed for row in split.train):
            raise AugmentError("lab.nothing_reviewed")
        if arm.method == REVIEWED and (fitted := fitted_reviewed_methods(split)):
            raise AugmentError("lab.reviewed_saw_test_rows", methods=", ".join(fitted))
        largest = self.row_counts(self.sizes, split)[-1]
        if arm.method == UNLABELLED and not has_unlabelled_text and largest >= len(split.train):
            raise AugmentError("lab.no_unlabelled_text", size=largest)
