import pytest

from augment import AugmentError, Entity
from augment.data.new_rows import NewRow
from augment.data.reading import read_dataset
from augment.data.review import Review

DATASET = read_dataset(b"text,label\nGood food.,yes\n,yes\nBad food.,no\n", "in.csv")
ROWS = [
    NewRow(0, "eda", "Fine food.", {"changed": 0.2, "similarity": 0.95}),
    NewRow(0, "eda", "Good nutrient.", {"changed": 0.2, "similarity": 0.4}),
    NewRow(2, "mlm", "Poor food.", {"changed": 0.1, "similarity": 0.97}),
    NewRow(0, "teacher", "Tasty.", {"confidence": 0.9}, label="no"),
]


@pytest.fixture
def review():
    return Review(DATASET, ROWS)


def test_the_most_doubtful_row_comes_first(review):
    assert (review.order[0], review.order[-1]) == (1, 2)


def test_decisions_apply_and_can_be_taken_back(review):
    review.keep(1, False)
    review.correct(2, "Awful food.")
    review.correct(3, label="yes")
    assert [(row.text, row.method, row.label) for row in review.kept()] == [
        ("Fine food.", "eda", None),
        ("Awful food.", "mlm+corrected", None),
        ("Tasty.", "teacher+corrected", "yes"),
    ]
    assert review.current(2).scores == {}
    review.keep(1, True)
    review.correct(2, "Poor food.")
    review.correct(3, label="no")
    assert review.kept() == ROWS


@pytest.mark.parametrize(
    ("index", "change"), [(0, {"text": " "}), (0, {"label": "no"}), (3, {"label": "maybe"})]
)
def test_a_correction_that_makes_no_sense_changes_nothing(review, index, change):
    with pytest.raises(AugmentError):
        review.correct(index, **change)
    assert review.kept() == ROWS


def test_compare_gets_each_variant_with_its_source_and_no_teacher_row(review):
    review.keep(1, False)
    data = review.for_comparison()
    assert (data.texts, data.variants) == (["Good food.", "Bad food."], [["Fine food."], ["Poor food."]])
    assert data.variant_methods == {"eda", "mlm"}


def test_entities_follow_a_correction():
    dataset = read_dataset(b'{"text": "Mayors like May", "entities": [[12, 15, "PER"]]}', "in.jsonl")
    review = Review(dataset, [NewRow(0, "eda", "Mayors love May", {}, (), (Entity(12, 15, "PER"),))])
    review.correct(0, "Our old good Mayors love May")
    assert review.current(0).entities == (Entity(25, 28, "PER"),)
    with pytest.raises(AugmentError, match='"May"'):
        review.correct(0, "They love her")
