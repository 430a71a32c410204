import json

import pytest

from augment.cli import main
from augment.data.catalogue import load
from augment.data.recipe import Recipe


@pytest.fixture
def reviews(tmp_path):
    data, path = load("starter_en"), tmp_path / "reviews.tsv"
    rows = [f"{text}\t{label}" for text, label in zip(data.texts[:200], data.labels[:200], strict=True)]
    path.write_text("\n".join(["text\tlabel", *rows]), encoding="utf-8")
    return path


def test_advice_names_the_classifier_and_its_expected_gain(reviews, tmp_path, capsys):
    recipe = tmp_path / "recipe.json"
    assert main(["advise", str(reviews), "--methods", "punctuation", "-o", str(recipe)]) == 0
    printed = capsys.readouterr()
    assert "Use the sentence-embedding classifier" in printed.out
    assert "points over TF-IDF" in printed.out
    assert "was not written" in printed.err
    assert not recipe.exists()


def test_a_method_that_helps_ends_in_a_recipe(reviews, tmp_path, capsys, monkeypatch):
    from augment.lab.statistics import Interval

    monkeypatch.setattr("augment.lab.advice.gain_over_best", lambda *_: Interval(0.03, 0.01, 0.05))
    recipe = tmp_path / "recipe.json"
    assert main(["advise", str(reviews), "--methods", "punctuation", "--json", "-o", str(recipe)]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert [trial["arm"] for trial in answer["trials"]] == ["none", "copies", "none", "punctuation"]
    assert answer["recipe"] == json.loads(recipe.read_text(encoding="utf-8"))
    assert Recipe.from_json(recipe.read_bytes()) == Recipe(("punctuation",))
