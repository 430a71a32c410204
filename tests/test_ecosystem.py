"""`Augmenter` and `augment_table` among pandas, pickle and Hugging Face datasets."""

import pickle

import numpy as np
import pandas as pd
import pytest

from augment import Augmenter
from augment.data.catalogue import load_labelled
from augment.data.files import augment_table

TEXTS = [*load_labelled("starter_en").texts[:10], *load_labelled("starter_ja").texts[:10]]


def texts_of(results):
    return [[candidate.text for candidate in row] for row in results]


@pytest.mark.parametrize("dtype", ["str", "string", object, "category"])
def test_a_column_gives_what_a_list_gives(dtype):
    column = pd.Series([*TEXTS, None], index=range(100, 79, -1), dtype=dtype)
    assert Augmenter("eda").augment(column) == [*Augmenter("eda").augment(TEXTS), []]


@pytest.mark.parametrize("method", ["eda", "mlm", "guided"])
def test_a_used_augmenter_can_be_pickled_without_its_model(method):
    data = load_labelled("starter_en")
    texts, labels = data.texts[:10], data.labels[:10]
    augmenter = Augmenter(method, seed=2).fit(texts, labels)
    expected = texts_of(augmenter.augment(texts[:3], 2, labels[:3]))
    pickled = pickle.dumps(augmenter)
    assert any(expected)
    assert texts_of(pickle.loads(pickled).augment(texts[:3], 2, labels[:3])) == expected
    assert len(pickled) < 5_000_000


def test_datasets_map_gives_the_same_rows_however_the_work_is_split():
    from datasets import Dataset

    augmenter = Augmenter("eda", seed=1)

    def new_texts(batch):
        return {"text": [new.text for row in augmenter.augment(batch["text"], n=3) for new in row]}

    expected = [text for row in texts_of(augmenter.augment(TEXTS, n=3)) for text in row]
    for processes, size in [(None, 7), (2, 3)]:
        mapped = Dataset.from_dict({"text": TEXTS}).map(
            new_texts, batched=True, batch_size=size, num_proc=processes
        )
        assert list(mapped["text"]) == expected


def test_a_frame_keeps_its_types_and_index():
    frame = pd.DataFrame(
        {
            "review": pd.Categorical([TEXTS[0], None, TEXTS[10]]),
            "label": pd.Categorical(["a", "b", "a"]),
            "stars": pd.array([5, None, 2], "Int64"),
            "day": pd.to_datetime(["2024-01-02", None, "2024-03-04"]),
            "price": [1.5, np.nan, 3.0],
        },
        index=pd.Index(["x", "y", "z"], name="id"),
    )
    before = frame.copy()
    result = augment_table(frame, method="eda", n=2)
    originals = result[result["method"] == "original"]
    pd.testing.assert_frame_equal(originals[frame.columns], frame.astype({"review": "str"}))
    pd.testing.assert_frame_equal(frame, before)
    assert list(result.index) == list("xxxyzzz")
    assert list(result["source_row"]) == [1, 1, 1, 2, 3, 3, 3]
    assert list(result.loc["x", "review"])[1:] == texts_of(Augmenter("eda").augment(TEXTS[:1], 2))[0]


def test_a_frame_takes_unlabelled_texts():
    data = load_labelled("starter_en")
    frame = pd.DataFrame({"id": range(30), "text": data.texts[:30]})
    frame["label"] = [int(label == "positive") for label in data.labels[:30]]
    result = augment_table(frame, method=[], unlabelled=["Wonderful, I loved it!", "Terrible and broken."])
    assert list(result["label"][30:]) == [1, 0]
    assert (result["label"].dtype, list(result["id"][:30])) == (frame["label"].dtype, list(range(30)))
