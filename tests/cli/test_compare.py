import csv
import json

import pytest

from augment.cli import main
from augment.data.catalogue import load

QUICK = ["--sizes", "20,40", "--methods", "eda", "--seeds", "2"]


@pytest.fixture
def reviews(tmp_path):
    data, path = load("starter_ja"), tmp_path / "reviews.csv"
    with path.open("w", encoding="cp932", errors="replace", newline="") as stream:
        csv.writer(stream).writerows(
            [("本文", "ラベル"), *zip(data.texts[:100], data.labels[:100], strict=True)]
        )
    return path


def test_json_has_one_record_per_fit(capsys):
    assert main(["compare", "starter_en", *QUICK, "--json"]) == 0
    records = json.loads(capsys.readouterr().out)
    assert len(records) == 12
    assert {record["arm"] for record in records} == {"none", "copies", "eda"}
    for record in records:
        assert list(record) == ["dataset", "classifier", "arm", "size", "seed", "accuracy", "macro_f1"]
        assert (record["dataset"], record["classifier"]) == ("starter_en", "tfidf")
        assert 0 < record["accuracy"] < 1 and 0 < record["macro_f1"] < 1


def test_a_file_gets_a_verdict_and_a_saved_table(reviews, tmp_path, capsys):
    table = tmp_path / "results.csv"
    assert main(["compare", str(reviews), "--methods", "eda", "--seeds", "2", "-o", str(table)]) == 0
    printed = capsys.readouterr().out
    assert "EDA: No clear difference." in printed
    assert "commonest class" in printed
    rows = list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))
    assert {row["size"] for row in rows} == {"80"}


def test_a_missing_model_leaves_the_other_arms(tmp_path, capsys):
    options = ["--sizes", "20", "--seeds", "2", "--model", str(tmp_path), "--json"]
    assert main(["compare", "starter_en", *options]) == 0
    printed = capsys.readouterr()
    assert {record["arm"] for record in json.loads(printed.out)} == {"none", "copies", "eda"}
    assert "left out mlm" in printed.err
    assert main(["compare", "starter_en", *options, "--methods", "mlm"]) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["starter_en", "--sizes", "5000"], "only 640"),
        (["starter_en", "--methods", "magic"], "no method “magic”"),
        (["starter_en", "--classifier", "svm"], "no classifier “svm”"),
        (["starter_en", "--alpha", "7"], "7"),
        (["starter_en", "-o", "results.pdf"], "csv"),
        (["sst3"], "starter_en"),
        (["absent.csv"], "absent.csv"),
    ],
)
def test_a_mistake_is_named(options, cause, capsys):
    assert main(["compare", *options]) == 1
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out


def test_the_input_is_never_overwritten(reviews):
    before = reviews.read_bytes()
    assert main(["compare", str(reviews), *QUICK, "-o", str(reviews)]) == 1
    assert reviews.read_bytes() == before
