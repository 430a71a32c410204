"""Runs a comparison: split first, draw nested samples, augment those alone, and score on the test rows."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from augment.data.labelled import LabelledData, TaggedData
from augment.errors import ModelUnavailableError
from augment.lab.arms import Arm
from augment.lab.classifiers import Classifier, fold_count, kind_of, make_classifier
from augment.lab.comparison import Comparison
from augment.lab.environment import model_names, package_versions
from augment.lab.estimate import cell_seconds
from augment.lab.extension import Extender, VariantStore
from augment.lab.results import Cell, Fit, Results
from augment.lab.splits import SPLIT_SEED, Row, Split, identity, shuffled, split_data, with_folds
from augment.progress import Progress, part_of, silent


def unlabelled_pool(texts: Sequence[str], held_out: Sequence[Row]) -> list[str]:
    """The distinct texts that are not among the held-out rows."""
    barred = {identity(row.text) for row in held_out} | {""}
    return [text for key, text in {identity(text): text for text in texts}.items() if key not in barred]


class Trainer:
    """Extends a sample by an arm, trains on it, and answers test rows, reusing all it can between fits."""

    def __init__(
        self, arms: Sequence[Arm], classes: Sequence[str], unlabelled: Sequence[str], store: VariantStore
    ) -> None:
        self._arms = {arm.name: arm for arm in arms}
        self._tagged = not classes
        self._extender = Extender(arms, classes, unlabelled, store)
        self._classifiers: dict[str, Classifier] = {}

    def fit(
        self, cell: Cell, rows: Sequence[Row], test: Sequence[Row], making: Progress, training: Progress
    ) -> Fit:
        making(0.0)
        if cell.classifier not in self._classifiers:
            self._classifiers[cell.classifier] = make_classifier(cell.classifier, lambda _: making(0.0))
        sample = with_folds(rows, fold_count(cell.classifier, len(rows)))
        sources = [row for row in sample if row.fold != 0] if kind_of(cell.classifier).stops_early else sample
        added = self._extender.new_rows(self._arms[cell.arm], sources, cell.size, cell.seed, making)
        predict = self._classifiers[cell.classifier].fit(sample, added, cell.seed, training)
        answers = predict([row.text for row in test])
        if self._tagged:
            pairs = zip(answers, test, strict=True)
            answers = [(len(set(found) & set(row.entities)), len(found)) for found, row in pairs]
        return Fit(np.asarray(answers, dtype=np.int16), len(added))


def _empty_results(split: Split, comparison: Comparison) -> Results:
    return Results(
        dataset=split.name,
        language=split.language,
        classes=split.classes,
        truth=np.array([row.label if split.classes else len(row.entities) for row in split.test]),
        majority=Counter(row.label for row in split.train).most_common(1)[0][0],
        training_rows=comparison.pool_size(split),
        duplicates=split.duplicates,
        arms=comparison.all_arms,
        environment=package_versions(),
        test_texts=[row.text for row in split.test],
    )


def run(
    split: Split,
    comparison: Comparison,
    *,
    unlabelled: Sequence[str] | None = None,
    done: Mapping[Cell, Fit] | None = None,
    store: VariantStore | None = None,
    skip_missing: bool = False,
    progress: Progress = silent,
) -> Iterator[Results]:
    """Yield the results so far after every fit. Fits in `done` are kept and not made again.

    Without `unlabelled` text, the arm of that name draws on the training rows outside its sample.
    With `skip_missing`, an arm whose model cannot be had is noted in the results and the rest go on.
    """
    comparison.check(split, unlabelled is not None)
    if unlabelled is None:
        pool = [row.text for row in shuffled(split.train, SPLIT_SEED)]
    else:
        pool = unlabelled_pool(unlabelled, split.test)
    trainer = Trainer(comparison.all_arms, split.classes, pool, {} if store is None else store)
    orders = comparison.orders(split)
    results = replace(_empty_results(split, comparison), fits=done or {})
    pending = {
        cell: cost for cell, cost in cell_seconds(split, comparison).items() if cell not in results.fits
    }
    marks = np.cumsum([0.0, *(part for cost in pending.values() for part in cost)]) / max(
        sum(map(sum, pending.values())), 1e-9
    )
    for index, cell in enumerate(pending):
        start, middle, end = marks[2 * index : 2 * index + 3].clip(0, 1).tolist()
        if cell.arm in results.missing:
            continue
        making, training = part_of(progress, start, middle), part_of(progress, middle, end)
        try:
            fit = trainer.fit(cell, orders[cell.seed][: cell.size], split.test, making, training)
        except ModelUnavailableError as error:
            if not skip_missing or results.arm(cell.arm).is_control:
                raise
            results = replace(results, missing={**results.missing, cell.arm: error.with_traceback(None)})
        else:
            models = model_names([results.arm(cell.arm)], [cell.classifier], split.language)
            results = replace(
                results, fits={**results.fits, cell: fit}, environment={**results.environment, **models}
            )
        yield results
    progress(1.0)


def compare(
    data: LabelledData | TaggedData | Split,
    comparison: Comparison,
    *,
    unlabelled: Sequence[str] | None = None,
    skip_missing: bool = False,
    progress: Progress = silent,
) -> Results:
    """Run a whole comparison and return its results."""
    split = data if isinstance(data, Split) else split_data(data)
    steps = run(split, comparison, unlabelled=unlabelled, skip_missing=skip_missing, progress=progress)
    return deque(steps, maxlen=1)[0]
