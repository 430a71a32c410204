"""Reads results: learning curves, gains over the controls, and which classes and sentences changed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from augment.lab.arms import NONE, Arm, controls_of
from augment.lab.results import Cell, Results
from augment.lab.statistics import Interval, Worth, gain_over_best, interval, worth_in_rows


class Point(NamedTuple):
    arm: Arm
    size: int
    seeds: int
    score: Interval


class Gain(NamedTuple):
    arm: Arm
    size: int | None
    """None for the mean over all sizes."""
    seeds: int
    gain: Interval
    control: Arm
    """The better of no augmentation and plain copies."""
    worth: Worth | None = None


class ClassScore(NamedTuple):
    label: str
    test_rows: int
    control_f1: float
    f1: float


class Change(NamedTuple):
    text: str
    label: str
    control_right: int
    """In how many of the seeds the control got this test row right."""
    right: int


class Analysis:
    """One classifier's results under one metric. Works on a run that is still going or was stopped."""

    def __init__(self, results: Results, classifier: str | None = None, metric: str | None = None) -> None:
        self.results = results
        self.classifier = classifier or results.classifiers[0]
        self.metric = metric or results.metrics[0]
        self.arms = [arm for arm in results.arms if self._seeds(arm.name)]

    def _seeds(self, arm: str) -> dict[int, list[int]]:
        return self.results.seeds_by_size(self.classifier, arm)

    def _answers(self, arm: str, size: int, seeds: Sequence[int]) -> np.ndarray:
        return np.array([self.results.fits[Cell(self.classifier, arm, size, seed)].answers for seed in seeds])

    def scores(self, arm: str, size: int, seeds: Sequence[int]) -> np.ndarray:
        """One row per seed, one column per test row."""
        return np.array(
            [self.results.row_scores(one, self.metric) for one in self._answers(arm, size, seeds)]
        )

    def curve(self, arm: Arm) -> list[Point]:
        return [
            Point(arm, size, len(seeds), interval(self.scores(arm.name, size, seeds)))
            for size, seeds in self._seeds(arm.name).items()
        ]

    def points(self) -> list[Point]:
        return [point for arm in self.arms for point in self.curve(arm)]

    def _paired_seeds(self, arm: Arm) -> dict[int, list[int]]:
        controls = [self._seeds(name) for name in controls_of(arm, self.results.arms)]
        paired = {
            size: [seed for seed in seeds if all(seed in control.get(size, ()) for control in controls)]
            for size, seeds in self._seeds(arm.name).items()
        }
        return {size: seeds for size, seeds in paired.items() if seeds}

    def _gain(self, arm: Arm, size: int | None, seeds_by_size: Mapping[int, Sequence[int]]) -> Gain:
        names = controls_of(arm, self.results.arms)
        scores, *controls = (
            np.mean([self.scores(name, rows, seeds) for rows, seeds in seeds_by_size.items()], axis=0)
            for name in (arm.name, *names)
        )
        better = self.results.arm(names[int(np.argmax([control.mean() for control in controls]))])
        return Gain(arm, size, len(scores), gain_over_best(scores, controls), better)

    def gains(self) -> list[Gain]:
        """Each tested arm at each size."""
        baseline = self.curve(self.results.arm(NONE))
        sizes, means = [point.size for point in baseline], [point.score.mean for point in baseline]
        gains = []
        for arm in self.arms:
            for size, seeds in {} if arm.is_control else self._paired_seeds(arm).items():
                gain = self._gain(arm, size, {size: seeds})
                gains.append(gain._replace(worth=worth_in_rows(sizes, means, size, gain.gain.mean)))
        return gains

    def verdicts(self) -> list[Gain]:
        """Each tested arm's mean gain over the sizes: one test per method, however many sizes were run."""
        verdicts = []
        for arm in self.arms:
            if not arm.is_control and (paired := self._paired_seeds(arm)):
                seeds = max(paired.values(), key=len)
                verdicts.append(
                    self._gain(arm, None, {size: seeds for size in paired if paired[size] == seeds})
                )
        return verdicts

    def _both_answers(self, gain: Gain) -> tuple[np.ndarray, np.ndarray]:
        assert gain.size is not None
        seeds = self._paired_seeds(gain.arm)[gain.size]
        return self._answers(gain.control.name, gain.size, seeds), self._answers(
            gain.arm.name, gain.size, seeds
        )

    def class_scores(self, gain: Gain) -> list[ClassScore]:
        both = self._both_answers(gain)
        scores = []
        for label in np.unique(self.results.truth):
            true = self.results.truth == label
            control_f1, f1 = (
                float(np.mean(2 * (said & true).sum(axis=1) / (said.sum(axis=1) + true.sum())))
                for said in (answers == label for answers in both)
            )
            scores.append(ClassScore(self.results.classes[label], int(true.sum()), control_f1, f1))
        return scores

    def changes(self, gain: Gain) -> tuple[list[Change], list[Change]]:
        """The test sentences that the arm fixed and those it broke, the most consistent first."""
        results = self.results
        if results.test_texts is None:
            return [], []
        before, after = (
            (answers == results.truth).sum(axis=0).tolist() for answers in self._both_answers(gain)
        )
        labels = [results.classes[label] for label in results.truth]
        rows = sorted(
            map(Change, results.test_texts, labels, before, after),
            key=lambda row: -abs(row.right - row.control_right),
        )
        return (
            [row for row in rows if row.right > row.control_right],
            [row for row in rows if row.right < row.control_right],
        )
