"""Do labels survive? Where variants land in a network that was trained without them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from augment.augmenter import Augmenter
from augment.lab.arms import Arm
from augment.lab.classifiers import fold_count
from augment.lab.comparison import Comparison
from augment.lab.environment import model_names, package_versions
from augment.lab.estimate import estimate_seconds
from augment.lab.splits import Row, Split, shuffled, with_folds
from augment.lab.statistics import Interval, clustered_share
from augment.progress import Progress, part_of, silent

JUDGED_ROWS = 200
MAPPED_ROWS = 30
MAP_SECONDS = {"en": 25, "ja": 45}
ORIGINAL = "original"


class MapPoint(NamedTuple):
    arm: str
    """ORIGINAL for a test row itself."""
    text: str
    source: str
    label: str
    predicted: str
    changed: bool
    """The prediction differs from that for the source."""
    x: float
    y: float


class Changed(NamedTuple):
    arm: str
    variants: int
    share: Interval


@dataclass(frozen=True, eq=False)
class LabelMap:
    dataset: str
    language: str
    arms: tuple[Arm, ...]
    training_rows: int
    judged_rows: int
    accuracy: float
    """Of the network on the judged rows: a poor judge changes its mind over nothing."""
    changed: Sequence[Changed]
    points: Sequence[MapPoint]
    environment: Mapping[str, str]


def _variants(
    arm: Arm, sample: Sequence[Row], rows: Sequence[Row], split: Split, progress: Progress
) -> list[list[str]]:
    def columns(some: Sequence[Row]) -> tuple[list[str], list[str]]:
        return [row.text for row in some], [split.classes[row.label] for row in some]

    n, options = arm.settings(len(sample))
    augmenter = Augmenter(arm.method, **options).fit(*columns(sample), progress=part_of(progress, 0, 0.3))
    texts, labels = columns(rows)
    results = augmenter.augment(texts, n, labels, progress=part_of(progress, 0.3, 1))
    return [[candidate.text for candidate in candidates] for candidates in results]


def _flattened(hidden: np.ndarray) -> np.ndarray:
    from sklearn.manifold import TSNE

    # A random start, because a layer of mostly dead units has no principal components to start from.
    projection = TSNE(perplexity=min(30, len(hidden) - 1), init="random", max_iter=500, random_state=0)
    return projection.fit_transform(hidden)


def estimate_map_seconds(split: Split, comparison: Comparison) -> float:
    return estimate_seconds(split, replace(comparison, arms=())) / 2 + MAP_SECONDS[split.language]


def label_map(split: Split, comparison: Comparison, progress: Progress = silent) -> LabelMap:
    """Train on the comparison's largest size, then augment test rows and see what the network says."""
    from augment.lab.classifiers.neural import NeuralClassifier

    comparison.check(split)
    architecture, size = comparison.classifiers[0], comparison.row_counts(comparison.sizes, split)[-1]
    sample = with_folds(comparison.orders(split)[0][:size], fold_count(architecture, size))
    network = NeuralClassifier(architecture, lambda _: progress(0.0)).fit(
        sample, [], 0, part_of(progress, 0, 0.2)
    )

    rows = shuffled(split.test, 0)[:JUDGED_ROWS]
    found = [(ORIGINAL, source, row.text) for source, row in enumerate(rows)]
    for step, arm in enumerate(comparison.arms):
        stretch = part_of(
            part_of(progress, 0.2, 0.85), step / len(comparison.arms), (step + 1) / len(comparison.arms)
        )
        variants = _variants(arm, sample, rows, split, stretch)
        found += [(arm.name, source, text) for source, texts in enumerate(variants) for text in texts]
    names, sources, texts = (np.array(column, dtype=object) for column in zip(*found, strict=True))
    sources = sources.astype(int)
    hidden, predicted = network.last_layer(list(texts), part_of(progress, 0.85, 0.9))
    changed = predicted != predicted[sources]

    mapped = np.flatnonzero(sources < MAPPED_ROWS)
    points = [
        MapPoint(
            arm=names[index],
            text=texts[index],
            source=rows[sources[index]].text,
            label=split.classes[rows[sources[index]].label],
            predicted=split.classes[predicted[index]],
            changed=bool(changed[index]),
            x=round(float(x), 2),
            y=round(float(y), 2),
        )
        for index, (x, y) in zip(mapped, _flattened(hidden[mapped]), strict=True)
    ]
    return LabelMap(
        dataset=split.name,
        language=split.language,
        arms=tuple(comparison.arms),
        training_rows=size,
        judged_rows=len(rows),
        accuracy=float(np.mean(predicted[: len(rows)] == [row.label for row in rows])),
        changed=[
            Changed(arm.name, int(own.sum()), clustered_share(changed[own], sources[own]))
            for arm in comparison.arms
            if (own := names == arm.name).any()
        ],
        points=points,
        environment=package_versions() | model_names(comparison.arms, [architecture], split.language),
    )
