"""Intervals that cover both the draw of the training rows and the finite test set."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import stdtrit

CONFIDENCE = 0.95

Verdict = Literal["helps", "unclear", "hurts"]


class Interval(NamedTuple):
    mean: float
    low: float
    high: float

    @property
    def verdict(self) -> Verdict:
        return "helps" if self.low > 0 else "hurts" if self.high < 0 else "unclear"


def interval(scores: np.ndarray, confidence: float = CONFIDENCE) -> Interval:
    """For the mean of `scores[seed, test row]`, with seeds and rows as crossed random effects.

    The variance is (MS_seeds + MS_rows - MS_residual) / (seeds × rows), never counting an effect's variance
    as negative, with Satterthwaite's degrees of freedom. One seed says nothing about the other samples
    that might have been drawn, so it gives an unbounded interval.
    """
    seeds, rows = scores.shape
    mean = float(scores.mean())
    if seeds < 2 or rows < 2:
        return Interval(mean, -np.inf, np.inf)
    seed_means, row_means = scores.mean(axis=1), scores.mean(axis=0)
    residual = ((scores - seed_means[:, None] - row_means + mean) ** 2).sum() / ((seeds - 1) * (rows - 1))
    between_seeds = max(rows * seed_means.var(ddof=1), residual)
    between_rows = max(seeds * row_means.var(ddof=1), residual)
    total = between_seeds + between_rows - residual
    if total < 1e-18:
        return Interval(mean, mean, mean)
    freedom = total**2 / (between_seeds**2 / (seeds - 1) + between_rows**2 / (rows - 1))
    margin = float(stdtrit(freedom, (1 + confidence) / 2) * np.sqrt(total / scores.size))
    return Interval(mean, mean - margin, mean + margin)


def gain_over_best(
    scores: np.ndarray, controls: Sequence[np.ndarray], confidence: float = CONFIDENCE
) -> Interval:
    """The gain over the better control, paired by seed and by test row.

    Each end is the least over the controls, so "helps" means that it beats every one of them.
    """
    gains = [interval(scores - control, confidence) for control in controls]
    return Interval(*(min(ends) for ends in zip(*gains, strict=True)))


def mean_of(independent: Sequence[Interval]) -> Interval:
    """The mean over these very data sets, whose errors are independent."""
    means, lows, highs = np.array(independent).T
    below, above = (float(np.linalg.norm(ends - means)) / len(means) for ends in (lows, highs))
    return Interval(float(means.mean()), float(means.mean()) - below, float(means.mean()) + above)


def clustered_share(hits: np.ndarray, clusters: np.ndarray) -> Interval:
    """The share of hits, where those of one cluster, such as a sentence's variants, tend to go together."""
    share = float(hits.mean())
    residuals = np.bincount(clusters, hits - share)
    freedom = max(len(np.unique(clusters)) - 1, 1)
    margin = float(stdtrit(freedom, (1 + CONFIDENCE) / 2) * np.linalg.norm(residuals) / len(hits))
    return Interval(share, max(share - margin, 0.0), min(share + margin, 1.0))


class Worth(NamedTuple):
    rows: int
    at_least: bool
    """The score lies above the whole measured curve, so the true worth is greater."""


def worth_in_rows(sizes: Sequence[int], baseline: Sequence[float], size: int, gain: float) -> Worth | None:
    """How many more labelled rows would give the baseline this gain, reading its curve on a log scale."""
    start = list(sizes).index(size)
    if gain <= 0 or start == len(sizes) - 1:
        return None
    curve = np.maximum.accumulate(baseline[start:])
    if curve[0] + gain > curve[-1]:
        return Worth(sizes[-1] - size, at_least=True)
    return Worth(
        round(np.exp(np.interp(curve[0] + gain, curve, np.log(sizes[start:])))) - size, at_least=False
    )
