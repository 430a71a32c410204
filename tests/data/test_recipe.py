import json

import pytest

from augment import AugmentError
from augment.data.options import ReadOptions
from augment.data.recipe import Recipe


def test_a_recipe_reads_back_as_it_was_saved():
    recipe = Recipe(
        ("mlm", "swap"),
        2,
        protect=("東京",),
        thresholds={"fluency": 1.5},
        reading=ReadOptions("本文", "", header=True),
    )
    assert Recipe.from_json(recipe.to_json()) == recipe
    assert Recipe.from_json(recipe.to_json().encode("utf-8-sig")) == recipe
    assert Recipe.from_json(recipe.to_json().encode("utf-16")) == recipe


def test_settings_that_are_left_out_take_their_defaults():
    assert Recipe.from_json('{"version": 1, "methods": "swap"}') == Recipe(methods=("swap",))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"version": 2}, 'version "2"'),
        ({"n": 0}, '"n" cannot be "0"'),
        ({"n": True}, '"n"'),
        ({"alpha": "0.1"}, '"alpha"'),
        ({"alpha": float("nan")}, '"alpha"'),
        ({"methods": ["edda"]}, '"edda"'),
        ({"thresholds": {"beauty": 1}}, '"thresholds"'),
        ({"sead": 1}, '"sead"'),
        ({"reading": {"colour": 1}}, '"colour"'),
        ({"reading": {"header": "yes"}}, '"reading"'),
    ],
)
def test_a_wrong_setting_is_named(settings, words):
    with pytest.raises(AugmentError, match=words):
        Recipe.from_json(json.dumps({"version": 1} | settings))


@pytest.mark.parametrize(
    "source", ["", "[]", "{}", "text,label", b"\xff\xfe\x00", "[" * 50_000], ids=range(6)
)
def test_other_files_are_not_recipes(source):
    with pytest.raises(AugmentError):
        Recipe.from_json(source)
