"""The methods that learn from labels."""

import pickle

import pytest
import torch

from augment import Augmenter, AugmentError
from augment.methods.teacher import Labeller, Teacher
from augment.models import masked_lm


@pytest.fixture(scope="module")
def rows(starter):
    return starter["en"].texts[:80], starter["en"].labels[:80]


@pytest.fixture(scope="module")
def guided(rows):
    return Augmenter("guided").fit(*rows)


def test_the_label_steers_the_fills(guided, rows):
    teacher = Teacher(*rows)
    for label in ("positive", "negative"):
        texts = [
            candidate.text for candidate in guided.inspect("The hotel was [MASK].", label=label).candidates
        ]
        assert [found for found, _ in teacher.label(texts)] == [label] * 4


def test_a_negated_gap_is_steered_the_other_way(guided, rows):
    fills = guided.inspect("The hotel was not [MASK].", label="negative").fills[0].fills
    assert [label for label, _ in Teacher(*rows).label([fill.word for fill in fills[:3]])] == ["positive"] * 3


def test_the_deciding_word_stays_and_the_label_is_scored(guided):
    [candidates] = guided.augment(["The room had a terrible smell."], labels=["negative"])
    assert len(candidates) == 4
    assert all("terrible" in candidate.text and candidate.scores["label"] > 0.5 for candidate in candidates)


def test_a_language_that_the_training_rows_lack_is_still_augmented(guided):
    [candidates] = guided.augment(["駅前の店の料理はとても美味しかった。"], labels=["positive"])
    assert candidates
    assert all(candidate.scores["label"] > 0.5 for candidate in candidates)


def test_the_labeller_learns_a_word_that_means_nothing_to_the_encoder(starter):
    texts = starter["en"].texts[:60]
    marked = [f"{text} {('zq', 'zx')[row % 2]}" for row, text in enumerate(texts)]
    labeller = Labeller(marked[:50], ["a", "b"] * 25)
    assert [label for label, _ in labeller.label(marked[50:])] == ["a", "b"] * 5
    assert labeller.probabilities(marked[50:]).sum(axis=1) == pytest.approx(1)


def test_a_blank_row_with_a_label_of_its_own_gets_nothing():
    texts = ["A good film.", "悪い映画だった。", " "]
    assert Augmenter("guided").augment(texts, 2, ["a", "b", "c"])[2] == []


def test_a_fitted_augmenter_can_be_pickled(guided):
    arguments = ["The staff gave us a warm welcome."], 2, ["positive"]
    assert pickle.loads(pickle.dumps(guided)).augment(*arguments) == guided.augment(*arguments)


def test_missing_and_unknown_labels_are_named(guided):
    with pytest.raises(AugmentError, match="needs a label"):
        Augmenter("guided").augment(["A fine day."])
    with pytest.raises(AugmentError, match="'neutral' is not in the training rows"):
        guided.augment(["A fine day."], labels=["neutral"])


def test_fine_tuning_learns_the_labels_and_leaves_the_base_model_alone():
    base = masked_lm("en").network
    before = {name: weight.to_dense().clone() for name, weight in base.state_dict().items()}
    things = ["room", "door", "car", "wall", "box", "chair", "shirt", "roof", "cup", "desk", "bag", "hat"]
    colours = {"first": "green", "second": "purple"}
    rows = [(f"The {thing} is {colour}", label) for thing in things * 2 for label, colour in colours.items()]
    shares = []
    augmenter = Augmenter("finetuned").fit(*zip(*rows, strict=True), progress=shares.append)

    restored = pickle.loads(pickle.dumps(augmenter))
    for label, colour in colours.items():
        assert (
            restored.inspect("The table is [MASK]", label=label).candidates[0].text
            == f"The table is {colour}"
        )
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert all(torch.equal(weight.to_dense(), before[name]) for name, weight in base.state_dict().items())
    assert not any(weight.requires_grad for weight in base.parameters())
