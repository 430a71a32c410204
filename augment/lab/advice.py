"""What should I do with my data? Cross-validates methods and classifiers on a user's rows and picks one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from augment.data.labelled import LabelledData
from augment.data.recipe import Recipe
from augment.errors import ModelUnavailableError
from augment.lab.arms import NONE, UNLABELLED, Arm, with_controls
from augment.lab.comparison import Comparison
from augment.lab.estimate import estimate_seconds
from augment.lab.results import Cell
from augment.lab.runner import Trainer, unlabelled_pool
from augment.lab.splits import SPLIT_SEED, Split, distinct_rows, shuffled, with_folds
from augment.lab.statistics import CONFIDENCE, Interval, gain_over_best
from augment.progress import Progress, part_of, silent

FOLDS = 3
REPEATS = 2
MAX_ROWS = 900
METHODS_TRIED = ("punctuation", "eda", "mlm", "guided")
BASELINE = "tfidf"
EMBEDDING = "embedding"

Action = Literal["skip", "augment", "unlabelled", "embedding"]


class Trial(NamedTuple):
    classifier: str
    arm: Arm
    accuracy: float
    gain: Interval | None
    """Over TF-IDF with the better control. None for the controls themselves."""


@dataclass(frozen=True, eq=False)
class Advice:
    dataset: str
    rows: int
    """How many rows were cross-validated."""
    all_rows: int
    trials: Sequence[Trial]
    untried: Sequence[tuple[str, Arm]]
    """Classifiers and arms whose model could not be had."""

    @property
    def _clear_gains(self) -> list[Trial]:
        helping = [trial for trial in self.trials if trial.gain and trial.gain.verdict == "helps"]
        return sorted(helping, key=lambda trial: -trial.accuracy)

    @property
    def best(self) -> Trial:
        """The most accurate of those that clearly help, or else the baseline."""
        return next(iter(self._clear_gains), self.trials[0])

    @property
    def action(self) -> Action:
        if self.best.classifier == EMBEDDING:
            return "embedding"
        return (
            "skip"
            if self.best.arm.method == NONE
            else "unlabelled"
            if self.best.arm.method == UNLABELLED
            else "augment"
        )

    @property
    def best_augmentation(self) -> Trial | None:
        """The method for whoever keeps TF-IDF, whatever the best advice is."""
        return next(
            (trial for trial in self._clear_gains if trial.arm.method not in (NONE, UNLABELLED)), None
        )

    @property
    def recipe(self) -> Recipe | None:
        """For `augment file` and the Dataset page. None when nothing is worth adding."""
        if self.action == "unlabelled":
            return Recipe(methods=())
        trial = self.best_augmentation
        return Recipe(methods=(trial.arm.method,), n=trial.arm.settings(self.rows)[0]) if trial else None


def _arms(methods: Sequence[str], unlabelled: Sequence[str] | None) -> tuple[Arm, ...]:
    return with_controls(Arm(name) for name in [*methods, *([UNLABELLED] if unlabelled else [])])


def estimate_advice_seconds(split: Split, methods: Sequence[str] = METHODS_TRIED) -> float:
    trying = Comparison(_arms(methods, None), [1 - 1 / FOLDS], seeds=FOLDS * REPEATS, pool=MAX_ROWS)
    return estimate_seconds(split, trying) + estimate_seconds(
        split, replace(trying, arms=(), classifiers=[EMBEDDING])
    )


def _cross_validate(
    trainer: Trainer, split: Split, classifier: str, arm: Arm, progress: Progress
) -> np.ndarray:
    """Whether each row was answered rightly while it was held out, for each repeat."""
    position = {row.text: index for index, row in enumerate(split.train)}
    right = np.zeros((REPEATS, len(position)))
    for step, (repeat, fold) in enumerate(np.ndindex(REPEATS, FOLDS)):
        rows = with_folds(shuffled(split.train, repeat), FOLDS)
        sample, held = [row for row in rows if row.fold != fold], [row for row in rows if row.fold == fold]
        stretch = part_of(progress, step / (REPEATS * FOLDS), (step + 1) / (REPEATS * FOLDS))
        cell = Cell(classifier, arm.name, len(sample), repeat)
        fit = trainer.fit(cell, sample, held, part_of(stretch, 0, 0.9), part_of(stretch, 0.9, 1))
        right[repeat, [position[row.text] for row in held]] = fit.answers == [row.label for row in held]
    return right


def advise_stepwise(
    data: LabelledData,
    *,
    methods: Sequence[str] = METHODS_TRIED,
    unlabelled: Sequence[str] | None = None,
    progress: Progress = silent,
) -> Iterator[Advice]:
    """Yield the advice so far after each trial. A set's own test rows take no part."""
    classes, rows = distinct_rows(data)
    split = Split(data.name, classes, shuffled(rows, SPLIT_SEED)[:MAX_ROWS], test=())
    arms = _arms(methods, unlabelled)
    Comparison(arms, [1.0], seeds=1).check(split, has_unlabelled_text=True)
    trainer = Trainer(arms, split.classes, unlabelled_pool(unlabelled or (), split.train), {})
    plan = [(BASELINE, arm) for arm in arms]
    plan.insert(sum(arm.is_control for arm in arms), (EMBEDDING, arms[0]))
    # Picking the best of several flatters it, so each interval is widened by their number (Bonferroni).
    confidence = 1 - (1 - CONFIDENCE) / (1 + sum(not arm.is_control for arm in arms))
    # Arms fitted anew on every fold take most of the time.
    marks = np.cumsum([0, *(10 if arm.is_fitted else 1 for _, arm in plan)])
    advice = Advice(data.name, len(split.train), len(rows), [], [])
    controls: list[np.ndarray] = []
    for (classifier, arm), start, end in zip(
        plan, marks[:-1] / marks[-1], marks[1:] / marks[-1], strict=True
    ):
        try:
            right = _cross_validate(trainer, split, classifier, arm, part_of(progress, start, end))
        except ModelUnavailableError:
            advice = replace(advice, untried=[*advice.untried, (classifier, arm)])
        else:
            is_control = classifier == BASELINE and arm.is_control
            gain = None if is_control else gain_over_best(right, controls, confidence)
            controls += [right] if is_control else []
            advice = replace(
                advice, trials=[*advice.trials, Trial(classifier, arm, float(right.mean()), gain)]
            )
        yield advice


def advise(
    data: LabelledData,
    *,
    methods: Sequence[str] = METHODS_TRIED,
    unlabelled: Sequence[str] | None = None,
    progress: Progress = silent,
) -> Advice:
    return list(advise_stepwise(data, methods=methods, unlabelled=unlabelled, progress=progress))[-1]
