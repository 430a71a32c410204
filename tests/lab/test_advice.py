from dataclasses import replace

import pytest

from augment.data.catalogue import load
from augment.data.recipe import Recipe
from augment.lab import wording
from augment.lab.advice import Advice, Trial, advise
from augment.lab.arms import Arm
from augment.lab.statistics import Interval

BASELINE = Trial("tfidf", Arm("none"), 0.70, None)
GUIDED = Trial("tfidf", Arm("guided", 8), 0.74, Interval(0.04, 0.01, 0.07))
LUCKY = Trial("tfidf", Arm("eda"), 0.76, Interval(0.06, -0.01, 0.13))
UNLABELLED = Trial("tfidf", Arm("unlabelled"), 0.78, Interval(0.08, 0.04, 0.12))
EMBEDDING = Trial("embedding", Arm("none"), 0.85, Interval(0.15, 0.10, 0.20))


@pytest.mark.parametrize(
    ("trials", "action", "recipe"),
    [
        ([LUCKY], "skip", None),
        ([LUCKY, GUIDED], "augment", Recipe(("guided",), 8)),
        ([GUIDED, UNLABELLED], "unlabelled", Recipe(())),
        ([GUIDED, EMBEDDING], "embedding", Recipe(("guided",), 8)),
        ([LUCKY, EMBEDDING], "embedding", None),
    ],
)
def test_only_a_clear_gain_is_recommended(trials, action, recipe):
    advice = Advice("data", 300, 2_000, [BASELINE, *trials], [("tfidf", Arm("mlm"))])
    assert (advice.action, advice.recipe) == (action, recipe)
    for language in ("en", "ja"):
        assert f"{advice.best.accuracy:.1%}" in wording.advice_reasons(advice, language)
        assert "2,000" in wording.advice_reasons(advice, language)


def test_data_that_tfidf_already_solves_needs_nothing(labelled):
    advice = advise(labelled(good=15, bad=15), methods=["eda"])
    assert (advice.action, advice.best.accuracy, advice.recipe) == ("skip", 1, None)
    assert wording.advice_headline(advice) == "Skip augmentation."


def test_few_varied_sentences_call_for_embeddings():
    data = load("starter_en")
    advice = advise(replace(data, texts=data.texts[:200], labels=data.labels[:200]), methods=["punctuation"])
    assert advice.action == "embedding"
    assert advice.best.gain.mean == pytest.approx(
        advice.best.accuracy - max(one.accuracy for one in advice.trials[:2])
    )
