"""Can the verdicts be trusted? How often a method with no effect "helps", and what plain copies gain.

Real classifiers are trained on many samples and their true difference is subtracted, which leaves a method
with no effect but with real noise. Each simulated comparison then draws its own seeds and test rows.
"""

from collections import defaultdict

import numpy as np
from scipy import stats

from augment.data.catalogue import is_available, load
from augment.lab.analysis import Analysis
from augment.lab.arms import COPIES, NONE, Arm
from augment.lab.comparison import Comparison
from augment.lab.experiments import EXPERIMENTS
from augment.lab.recorded import recorded_results
from augment.lab.report import markdown_table
from augment.lab.runner import compare
from augment.lab.statistics import gain_over_best
from augment.lab.wording import points

POPULATION_SEEDS = 50
SIZE = 100
TRIALS = 4_000
DESIGNS = ((2, 160), (5, 160), (5, 1_000), (20, 160))


def false_helps(method: np.ndarray, control: np.ndarray, seeds: int, rows: int) -> tuple[float, float]:
    """The share of "helps" by our interval, and by a paired t-test over the seeds alone."""
    random = np.random.default_rng(0)
    method = method - (method.mean() - control.mean())
    ours = seeds_only = 0
    for _ in range(TRIALS):
        drawn = np.ix_(random.integers(len(method), size=seeds), random.integers(method.shape[1], size=rows))
        # One control, not two, is the easier test to pass by chance.
        ours += gain_over_best(method[drawn], [control[drawn]]).verdict == "helps"
        gains = (method[drawn] - control[drawn]).mean(axis=1)
        seeds_only += gains.mean() > stats.t.ppf(0.975, seeds - 1) * gains.std(ddof=1) / seeds**0.5
    return ours / TRIALS, seeds_only / TRIALS


def simulation() -> str:
    name = "sst2" if is_available("sst2") else "starter_en"
    arms = [Arm("eda", 4, {"as_published": True})]
    results = compare(load(name), Comparison(arms, [SIZE], ["tfidf", "tfidf_default"], POPULATION_SEEDS))
    rows = []
    for metric in results.metrics:
        tuned, default = (Analysis(results, classifier, metric) for classifier in results.classifiers)
        control = tuned.scores(NONE, SIZE, range(POPULATION_SEEDS))
        for noise, method in {
            "EDA": tuned.scores("eda", SIZE, range(POPULATION_SEEDS)),
            "another classifier": default.scores(NONE, SIZE, range(POPULATION_SEEDS)),
        }.items():
            for seeds, test_rows in DESIGNS:
                shares = false_helps(method, control, seeds, test_rows)
                rows.append([name, metric, noise, seeds, test_rows, *(f"{share:.1%}" for share in shares)])
    header = ["Data", "Metric", "Noise of", "Seeds", "Test rows", "False “helps”", "With a t-test over seeds"]
    return markdown_table(header, rows)


def copies_check() -> str:
    gains = defaultdict(list)
    for experiment in EXPERIMENTS:
        for results in recorded_results(experiment):
            for classifier in {name for name in results.classifiers if " " not in name}:
                analysis = Analysis(results, classifier)
                plain = {point.size: point.score.mean for point in analysis.curve(results.arm(NONE))}
                for point in analysis.curve(results.arm(COPIES)):
                    gains[classifier].append(point.score.mean - plain[point.size])
    rows = [
        [name, len(own), points(float(np.mean(own))), points(max(own)), sum(gain > 0.01 for gain in own)]
        for name, own in sorted(gains.items())
    ]
    return markdown_table(
        ["Classifier", "Recorded settings", "Copies' mean gain", "Largest", "Above +1"], rows
    )


if __name__ == "__main__":
    print(simulation(), copies_check(), sep="\n\n")
