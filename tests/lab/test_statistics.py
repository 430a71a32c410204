import numpy as np
import pytest
from sklearn.metrics import accuracy_score, f1_score

from augment.lab.results import ACCURACY, ENTITY_F1, MACRO_F1, Results
from augment.lab.statistics import (
    Interval,
    Worth,
    clustered_share,
    gain_over_best,
    interval,
    mean_of,
    worth_in_rows,
)


def simulated_pair(random, seeds, rows, seed_spread, row_spread, effect=0.0):
    """Right and wrong answers of a method and a control. The method suits some samples and rows better."""
    ease = random.uniform(0.35, 0.65, rows)
    shift = (
        effect + random.normal(0, seed_spread, (seeds, 1)) + random.choice([-row_spread, row_spread], rows)
    )
    luck = random.random((seeds, rows))
    return (luck < ease + shift).astype(float), (luck < ease).astype(float)


@pytest.mark.parametrize(("seeds", "rows"), [(2, 160), (5, 160), (5, 1000), (20, 100)])
@pytest.mark.parametrize(("seed_spread", "row_spread"), [(0.03, 0.05), (0.0, 0.3), (0.05, 0.3)])
def test_a_method_with_no_effect_seldom_helps(seeds, rows, seed_spread, row_spread):
    random = np.random.default_rng(0)
    pairs = (simulated_pair(random, seeds, rows, seed_spread, row_spread) for _ in range(600))
    helps = [gain_over_best(method, [control]).verdict == "helps" for method, control in pairs]
    assert np.mean(helps) <= 0.05


@pytest.mark.parametrize(("effect", "verdict"), [(0.06, "helps"), (-0.06, "hurts")])
def test_a_real_effect_is_found(effect, verdict):
    random = np.random.default_rng(0)
    pairs = (simulated_pair(random, 5, 1000, 0.01, 0.1, effect) for _ in range(50))
    assert np.mean([gain_over_best(method, [control]).verdict == verdict for method, control in pairs]) > 0.9


def test_more_seeds_cannot_make_up_for_a_small_test_set():
    same_answers = np.tile([1.0, 0.0], (1000, 50))
    found = interval(same_answers)
    assert found.high - found.mean == pytest.approx(1.984 * 0.5 / 99**0.5, rel=0.01)


def test_one_seed_gives_no_verdict():
    assert gain_over_best(np.ones((1, 500)), [np.zeros((1, 500))]).verdict == "unclear"


def test_beating_only_the_weaker_control_is_no_gain():
    method, weak = simulated_pair(np.random.default_rng(0), 5, 1000, 0, 0, effect=0.2)
    assert gain_over_best(method, [weak]).verdict == "helps"
    assert gain_over_best(method, [weak, method]) == Interval(0, 0, 0)


def results_with(truth, classes):
    return Results("data", "en", classes, np.asarray(truth), 0, 0, 0, (), {})


def test_metrics_agree_with_scikit_learn_and_spread_like_the_bootstrap():
    random = np.random.default_rng(0)
    truth = random.choice(3, 600, p=[0.7, 0.2, 0.1])
    answers = np.where(random.random(600) < 0.6, truth, random.integers(3, size=600))
    results = results_with(truth, ("a", "b", "c", "never seen"))
    assert results.row_scores(answers, ACCURACY).mean() == pytest.approx(accuracy_score(truth, answers))
    by_row = results.row_scores(answers, MACRO_F1)
    assert by_row.mean() == pytest.approx(f1_score(truth, answers, average="macro"))
    resampled = [
        f1_score(truth[rows], answers[rows], average="macro")
        for rows in random.integers(600, size=(200, 600))
    ]
    assert by_row.std() / 600**0.5 == pytest.approx(np.std(resampled), rel=0.15)


def test_entity_f1_pools_the_entities_of_all_rows():
    right_and_predicted = np.array([[1, 2], [0, 1], [2, 2]])
    assert results_with([1, 0, 4], ()).row_scores(right_and_predicted, ENTITY_F1).mean() == pytest.approx(0.6)


@pytest.mark.parametrize(
    ("size", "gain", "worth"),
    [(100, 0.05, Worth(100, False)), (100, 0.2, Worth(300, True)), (100, -0.01, None), (400, 0.05, None)],
)
def test_worth_is_read_off_the_baselines_curve(size, gain, worth):
    assert worth_in_rows([25, 100, 400], [0.5, 0.6, 0.7], size, gain) == worth


def test_a_mean_over_four_like_sets_is_twice_as_precise():
    assert mean_of([Interval(1, -1, 3)] * 4) == pytest.approx((1, 0, 2))


def test_variants_that_flip_together_count_as_one_observation():
    flips = np.repeat(np.arange(100) < 20, 9)
    together, apart = (clustered_share(flips, groups) for groups in (np.arange(900) // 9, np.arange(900)))
    assert together.mean == apart.mean == 0.2
    assert (together.high - 0.2) / (apart.high - 0.2) == pytest.approx(3, rel=0.05)
