import json
from collections import Counter

import pytest

from augment import Augmenter, AugmentError
from augment.data import new_rows
from augment.data.catalogue import load_labelled
from augment.data.files import augment_file
from augment.data.reading import read_file
from augment.data.recipe import Recipe
from augment.data.table import Table
from augment.data.writing import encode

STARTER = {language: load_labelled(f"starter_{language}") for language in ("en", "ja")}


def starter_rows(language, label, count):
    data = STARTER[language]
    return [(text, label) for text, own in zip(data.texts, data.labels, strict=True) if own == label][:count]


ROWS = [
    *starter_rows("en", "positive", 6),
    ("", "positive"),
    *starter_rows("en", "negative", 6),
    ("No label here, sadly.", ""),
]


@pytest.fixture
def run(tmp_path):
    """Augments rows through real files, and gives the summary and the output's objects."""

    def run(rows, columns=("text", "label"), **settings):
        table = Table(("id", *columns), [(f"r{number}", *row) for number, row in enumerate(rows, start=1)])
        (tmp_path / "in.tsv").write_bytes(encode(table, "tsv").data)
        summary = augment_file(tmp_path / "in.tsv", tmp_path / "out.jsonl", **settings)
        return summary, list(map(json.loads, (tmp_path / "out.jsonl").read_bytes().splitlines()))

    return run


def assert_provenance(rows, output):
    originals = [(row["text"], row["label"]) for row in output if row["method"] == "original"]
    assert originals == rows
    assert [row["source_row"] for row in output] == sorted(row["source_row"] for row in output)
    for row in output:
        assert (row["id"], row["label"]) == (f"r{row['source_row']}", rows[row["source_row"] - 1][1])


def new_texts(output, count):
    return [
        [row["text"] for row in output if row["source_row"] == number and row["method"] != "original"]
        for number in range(1, count + 1)
    ]


def test_each_row_gets_what_the_library_gives_its_text(run):
    rows = [*ROWS, *starter_rows("ja", "negative", 3), ("😀", "positive")]
    summary, output = run(rows, seed=3, n=3)
    assert_provenance(rows, output)
    expected = Augmenter("eda", seed=3).augment([text for text, _ in rows], 3)
    assert new_texts(output, len(rows)) == [[candidate.text for candidate in row] for row in expected]
    assert (summary.originals, summary.new) == (len(rows), sum(map(len, expected)))
    assert summary.without_candidates == sum(not row for row in expected) >= 2
    assert all(0 < row["score_changed"] <= 1 for row in output if row["method"] == "eda")


@pytest.mark.parametrize("method", ["mlm", "guided", "finetuned"])
def test_a_model_method_is_fitted_once_and_keeps_rows_apart(run, method, monkeypatch):
    fitted = []
    fit = Augmenter.fit
    monkeypatch.setattr(
        Augmenter, "fit", lambda self, texts, *a, **k: fitted.append(texts) or fit(self, texts, *a, **k)
    )
    monkeypatch.setattr(new_rows, "_MODEL_BATCH_ROWS", 5)
    summary, output = run(ROWS, method=method, n=2)
    assert_provenance(ROWS, output)
    assert fitted == ([] if method == "mlm" else [[text for text, label in ROWS if text and label]])
    assert summary.new >= 12
    assert "distilroberta" in str(summary)
    for row in output:
        if row["method"] != "original":
            shared = [len(set(row["text"].split()) & set(text.split())) for text, _ in ROWS]
            assert (row["method"], shared[row["source_row"] - 1]) == (method, max(shared))
            assert 0 <= row["score_probability"] <= 1


def test_methods_share_the_number_per_row(run):
    _, output = run(ROWS, method=["punctuation", "delete"], n=1)
    assert max(map(len, new_texts(output, len(ROWS)))) == 1
    assert {row["method"] for row in output} == {"original", "punctuation", "delete"}


def test_a_threshold_holds_for_every_new_row(run):
    def least(**settings):
        return min(row["score_similarity"] for row in run(ROWS[:4], **settings)[1] if row["method"] == "eda")

    lowest = least(score=True)
    assert least(thresholds={"similarity": lowest + 0.01}) >= lowest + 0.0099


def test_a_new_row_never_repeats_an_original(run):
    text = ROWS[0][0]
    twin = Augmenter("eda").augment([text])[0][0].text
    _, output = run([(text, "positive"), (twin, "negative")])
    assert [row["label"] for row in output if row["text"] == twin] == ["negative"]


def test_balancing_tops_up_small_classes_evenly(run):
    rows = [*starter_rows("en", "positive", 20), *starter_rows("en", "negative", 7), ("😀", "odd")]
    summary, output = run(rows, balance=True)
    assert_provenance(rows, output)
    assert (
        Counter(row["label"] for row in output) == summary.after == {"positive": 20, "negative": 20, "odd": 1}
    )
    assert max(map(len, new_texts(output, len(rows)))) <= 3
    assert 'balance these classes: "odd"' in str(summary)


def test_several_processes_give_the_same_file(run, monkeypatch):
    monkeypatch.setattr(new_rows, "_PARALLEL_FROM_ROWS", 1)
    monkeypatch.setattr(new_rows, "_BATCH_ROWS", 2)
    assert run(ROWS, jobs=2) == run(ROWS)


def test_an_input_column_called_method_is_kept(run):
    summary, output = run([(ROWS[0][0], "positive", "by post")], ("text", "label", "method"))
    assert [(row["input_method"], row["method"]) for row in output[:2]] == [
        ("by post", "original"),
        ("by post", "eda"),
    ]
    assert '"method"' in str(summary)


def test_an_augmented_file_gives_compare_only_its_originals(run, tmp_path):
    _, output = run(ROWS, n=2)
    labelled = [index for index, (text, label) in enumerate(ROWS) if text and label]
    once = read_file(tmp_path / "out.jsonl").labelled()
    assert once.texts == [ROWS[index][0] for index in labelled]
    assert once.variants == [new_texts(output, len(ROWS))[index] for index in labelled]
    augment_file(tmp_path / "out.jsonl", tmp_path / "twice.csv", method="punctuation", n=1)
    twice = read_file(tmp_path / "twice.csv").labelled()
    assert (twice.texts, twice.variant_methods) == (once.texts, {"eda", "punctuation"})
    assert all(set(first) < set(second) for first, second in zip(once.variants, twice.variants, strict=True))


def test_the_teacher_labels_unlabelled_text(run, tmp_path):
    rows = [*starter_rows("en", "positive", 20), *starter_rows("en", "negative", 20)]
    pool = [
        "A wonderful, delightful evening.",
        rows[0][0],
        "Awful, rude and broken.",
        "Awful, rude and broken.",
    ]
    lines = [f"{number}\t{text}" for number, text in enumerate(pool)]
    (tmp_path / "pool.tsv").write_text("\n".join(["ref\tcomment", *lines]))
    summary, output = run(rows, method=[], unlabelled=tmp_path / "pool.tsv")
    assert [(row["text"], row["label"], row["ref"], row["unlabelled_row"]) for row in output[40:]] == [
        (pool[0], "positive", "0", 1),
        (pool[2], "negative", "2", 3),
    ]
    assert all(row["method"] == "teacher" and 0.5 < row["score_confidence"] <= 1 for row in output[40:])
    assert (summary.teacher_labelled, summary.after["negative"]) == (2, 21)
    assert read_file(tmp_path / "out.jsonl").labelled().texts == [text for text, _ in rows]
    between = sum(row["score_confidence"] for row in output[40:]) / 2
    assert run(rows, method=[], unlabelled=tmp_path / "pool.tsv", min_confidence=between)[0].new == 1


@pytest.mark.parametrize(
    ("rows", "settings", "words"),
    [
        ([("fine", "")], {"method": "guided"}, "needs labels"),
        ([("fine", "")], {"balance": True}, "needs labels"),
        ([("fine", "a")], {"method": "mention"}, "needs entity tags"),
        ([("fine", "a")], {"recipe": Recipe(methods=())}, "at least one method"),
        ([("fine", "a"), ("a " * 11_000, "b")], {}, "Line 3: the text has 22,000 characters"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_written(run, tmp_path, rows, settings, words):
    with pytest.raises(AugmentError, match=words):
        run(rows, **settings)
    assert [path.name for path in tmp_path.iterdir()] == ["in.tsv"]
