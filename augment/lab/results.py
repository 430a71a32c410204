"""What a comparison found: one `Fit` per trained model, with its answer to every test row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from augment.errors import AugmentError
from augment.lab.arms import Arm

ACCURACY = "accuracy"
MACRO_F1 = "macro_f1"
ENTITY_F1 = "entity_f1"


class Cell(NamedTuple):
    classifier: str
    arm: str
    size: int
    seed: int


class Fit(NamedTuple):
    answers: np.ndarray
    """Per test row, the predicted class; from the tagger, the numbers of right and of predicted entities."""
    added_rows: int


@dataclass(frozen=True, eq=False)
class Results:
    dataset: str
    language: str
    classes: tuple[str, ...]
    """Empty for entity-tagged data."""
    truth: np.ndarray
    """Per test row, its class or its number of entities."""
    majority: int
    """The commonest class of the training rows."""
    training_rows: int
    duplicates: int
    arms: tuple[Arm, ...]
    environment: Mapping[str, str]
    """Versions and model names."""
    fits: Mapping[Cell, Fit] = field(default_factory=dict)
    test_texts: Sequence[str] | None = None
    missing: Mapping[str, AugmentError] = field(default_factory=dict)
    """By arm, why it was left out: its model could not be had."""

    @property
    def metrics(self) -> tuple[str, ...]:
        return (ACCURACY, MACRO_F1) if self.classes else (ENTITY_F1,)

    @property
    def classifiers(self) -> list[str]:
        return list(dict.fromkeys(cell.classifier for cell in self.fits))

    @cached_property
    def _seeds(self) -> dict[tuple[str, str], dict[int, list[int]]]:
        seeds: dict[tuple[str, str], dict[int, list[int]]] = {}
        for classifier, arm, size, seed in sorted(self.fits):
            seeds.setdefault((classifier, arm), {}).setdefault(size, []).append(seed)
        return seeds

    def seeds_by_size(self, classifier: str, arm: str) -> dict[int, list[int]]:
        """What has been fitted so far, smallest size first."""
        return self._seeds.get((classifier, arm), {})

    def arm(self, name: str) -> Arm:
        return next(arm for arm in self.arms if arm.name == name)

    def row_scores(self, answers: np.ndarray, metric: str) -> np.ndarray:
        """One number per test row, whose mean is the metric and whose spread is its sampling error."""
        if metric == ACCURACY:
            return (answers == self.truth).astype(float)
        if metric == ENTITY_F1:
            return _f1_by_row(answers[:, :1], answers[:, 1:] + self.truth[:, None])
        predicted, true = (np.eye(len(self.classes))[labels] for labels in (answers, self.truth))
        return _f1_by_row(predicted * true, predicted + true)

    def score(self, cell: Cell, metric: str) -> float:
        # Rounding can leave a mean of signed terms a hair outside the range.
        return float(self.row_scores(self.fits[cell].answers, metric).mean().clip(0, 1))

    def majority_score(self, metric: str) -> float | None:
        if not self.classes:
            return None
        return float(self.row_scores(np.full_like(self.truth, self.majority), metric).mean())

    def records(self) -> list[dict[str, Any]]:
        return [
            {"dataset": self.dataset, **cell._asdict()}
            | {metric: self.score(cell, metric) for metric in self.metrics}
            for cell in self.fits
        ]


def _f1_by_row(right: np.ndarray, claimed: np.ndarray) -> np.ndarray:
    """F1 averaged over the columns, plus each row's influence on it (the delta method).

    `claimed` counts a row's predicted and true members of each class together.
    """
    present = claimed.any(axis=0)
    if not present.any():
        return np.zeros(len(right))
    right, claimed = right[:, present], claimed[:, present]
    f1 = 2 * right.mean(axis=0) / claimed.mean(axis=0)
    return (f1 + (2 * right - f1 * claimed) / claimed.mean(axis=0)).mean(axis=1)
