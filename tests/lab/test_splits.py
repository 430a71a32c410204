from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from augment.data.labelled import LabelledData
from augment.errors import AugmentError
from augment.lab.comparison import Comparison
from augment.lab.splits import NO_FOLD, Row, identity, split_data, stratified_order, with_folds

class_sizes = st.lists(st.integers(1, 40), min_size=2, max_size=6)


@given(class_sizes, st.integers(0, 100))
@settings(derandomize=True, max_examples=40, deadline=None)
def test_every_prefix_of_the_order_is_stratified(sizes, seed):
    labels = [label for label, size in enumerate(sizes) for _ in range(size)]
    order = stratified_order(labels, seed)
    assert sorted(order) == list(range(len(labels)))
    for length in range(1, len(labels) + 1):
        counts = Counter(labels[index] for index in order[:length])
        for label, size in enumerate(sizes):
            share = size / len(labels)
            assert abs(counts[label] - length * share) <= 0.5 + share * len(sizes) / 2 + 1e-9


@given(class_sizes, st.integers(3, 10))
@settings(derandomize=True, max_examples=40, deadline=None)
def test_no_fold_takes_a_whole_class(sizes, folds):
    rows = with_folds([Row("text", label) for label, size in enumerate(sizes) for _ in range(size)], folds)
    for fold in range(folds):
        assert {row.label for row in rows if row.fold != fold} == set(range(len(sizes)))
    assert all((row.fold == NO_FOLD) == (sizes[row.label] == 1) for row in rows)


def test_seeds_draw_different_samples_and_repeat_themselves(starter):
    first, second = Comparison(seeds=2).orders(starter)
    assert set(first[:100]) != set(second[:100])
    assert Comparison(seeds=1).orders(starter) == [first]


def test_repeated_texts_never_straddle_training_and_test(labelled):
    data = labelled(good=30, bad=30)
    respelt = [f" {text.upper()}　".replace("1", "１") for text in data.texts]
    split = split_data(
        LabelledData("twice", [*data.texts, *respelt, " "], [*data.labels, *data.labels, "good"])
    )
    assert not {identity(row.text) for row in split.train} & {identity(row.text) for row in split.test}
    assert (len(split.train), len(split.test), split.duplicates) == (48, 12, 61)
    assert Counter(row.label for row in split.test) == {0: 6, 1: 6}


def test_a_sets_own_test_rows_are_kept_and_taken_out_of_training(labelled):
    data = labelled(good=20, bad=20)
    split = split_data(replace(data, test_texts=[data.texts[0], "new"], test_labels=["good", "bad"]))
    assert {row.text for row in split.test} == {data.texts[0], "new"}
    assert [row.text for row in split.train] == data.texts[1:]


def test_authors_are_stratified_where_the_set_names_them(labelled):
    data = labelled(good=50, bad=50)
    split = split_data(replace(data, groups=[str(row % 10) for row in range(100)]))
    assert set(Counter(row.text[-1] for row in split.test).values()) == {2}


@pytest.mark.parametrize(
    ("counts", "key"),
    [
        ({"good": 30}, "lab.one_class"),
        ({"good": 30, "bad": 30, "god": 1}, "lab.class_of_one"),
        ({"good": 5, "bad": 5}, "lab.too_few_rows"),
        ({f"id{row}": 2 for row in range(300)}, "lab.too_many_classes"),
    ],
)
def test_data_that_cannot_be_compared_is_refused(labelled, counts, key):
    with pytest.raises(AugmentError) as refusal:
        split_data(labelled(**counts))
    assert refusal.value.key == key
