import pandas as pd
import pytest

from augment import Augmenter, AugmentError, Candidate
from augment.scoring import with_model_scores

TEXTS = ["The staff were friendly and the room was clean.", "この映画はとても面白かった。"]


@pytest.mark.parametrize(("method", "extra"), [("eda", set()), ("mlm", {"probability"})])
def test_scores(method, extra):
    for score, names in ((False, {"changed"}), (True, {"changed", "similarity", "fluency"})):
        for candidates in Augmenter(method, score=score).augment(TEXTS, 2):
            assert [set(candidate.scores) for candidate in candidates] == [names | extra] * 2


@pytest.mark.parametrize(
    ("source", "close", "far", "broken"),
    [
        ("I bought a new car.", "I purchased a new car.", "I ate a new recipe.", "I bought new a car."),
        ("新しい車を買った。", "新しい自動車を買った。", "新しい料理を食べた。", "新しいを車買った。"),
    ],
)
def test_the_model_scores_measure_what_they_say(source, close, far, broken):
    close, far, broken = with_model_scores([Candidate(text, source, (), {}) for text in (close, far, broken)])
    assert close.scores["similarity"] > 0.9 > far.scores["similarity"]
    assert close.scores["fluency"] > 5 * broken.scores["fluency"]


def test_a_threshold_rejects_with_a_reason():
    inspection = Augmenter("eda", thresholds={"changed": 0.18}).inspect(TEXTS[0], 4)
    assert min(candidate.scores["changed"] for candidate in inspection.candidates) >= 0.18
    assert {candidate.rejected for candidate in inspection.rejected} == {"reason.below_threshold"}


@pytest.mark.parametrize("method", ["eda", "mlm"])
def test_inspect_and_augment_agree(method):
    assert Augmenter(method).inspect(TEXTS[0]).candidates == Augmenter(method).augment(TEXTS[:1])[0]


@pytest.mark.parametrize("method", ["eda", "mlm"])
def test_missing_values_give_no_candidates(method):
    assert Augmenter(method).augment(pd.Series([None, pd.NA, float("nan")])) == [[], [], []]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Augmenter("magic"), "method cannot be 'magic'"),
        (lambda: Augmenter("eda", language="fr"), "language cannot be 'fr'"),
        (lambda: Augmenter("eda", alpha=float("nan")), "alpha must be"),
        (lambda: Augmenter("mlm", masks=6), "from 1 to 5"),
        (lambda: Augmenter("eda").augment("one string"), "list of texts"),
        (lambda: Augmenter("eda").augment(TEXTS, n=-1), "n must be"),
        (lambda: Augmenter("eda").augment(TEXTS, labels=["a"]), "2 texts but 1 labels"),
        (lambda: Augmenter("eda").augment(["ab"], entities=[[(1, 9, "x")]]), "lies outside"),
        (lambda: Augmenter("guided").inspect("text"), "call fit"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(AugmentError, match=cause):
        call()
