import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment import Augmenter, Entity
from augment.methods.drawing import edit_count

OPERATIONS = ["synonym", "insert", "swap", "delete"]
SENTENCE = "The famous author quickly bought a large old house near the lake, and it is warm and bright."


def texts(method, text, n=8, **options):
    return [candidate.text for candidate in Augmenter(method, **options).augment([text], n)[0]]


def test_the_number_of_edits_follows_alpha():
    assert [edit_count(0.1, length) for length in (3, 19, 20, 30)] == [1, 1, 2, 3]
    [candidates] = Augmenter("synonym", alpha=0.2, as_published=True).augment([SENTENCE], 8)
    assert {len(candidate.edits) for candidate in candidates} == {3}


@pytest.mark.parametrize("as_published", [False, True])
def test_the_mix_uses_one_operation_for_each_candidate(as_published):
    [candidates] = Augmenter("eda", as_published=as_published).augment([SENTENCE], 4)
    assert sorted(({edit.operation for edit in c.edits} for c in candidates), key=min) == [
        {name} for name in sorted(OPERATIONS)
    ]


def test_swap_keeps_the_words_and_delete_only_removes():
    letters = Counter(SENTENCE)
    swapped, shortened = texts("swap", SENTENCE), texts("delete", SENTENCE)
    assert min(len(swapped), len(shortened)) >= 3
    assert all(Counter(text) == letters for text in swapped)
    assert all(Counter(text) < letters and "  " not in text for text in shortened)


def test_rough_changes_are_a_last_resort():
    assert texts("delete", "The office replied quickly.") == ["The office replied."]
    assert texts("swap", "The movie was not good.") == ["The was movie not good."]
    assert "The was movie not good." not in texts("eda", "The movie was not good.", n=50)


def test_items_of_a_list_change_places_but_stacked_adjectives_do_not():
    assert texts("swap", "Short battery life, poor signal.")[0] == "Poor signal, short battery life."
    assert not any("portable great" in text for text in texts("eda", "It is a great portable speaker.", 50))


def test_a_leading_japanese_connective_goes_with_its_comma():
    assert "売上高は増加しました。" in texts("delete", "この結果、売上高は増加しました。")


def test_an_html_entity_stays_even_when_escaped_twice():
    changed = texts("eda", "A great B&amp;amp;W picture &#13; and a small price", 50)
    assert changed
    assert all("B&amp;amp;W" in text and "&#13;" in text for text in changed)


def test_japanese_phrases_move_and_go_whole():
    text = "駅前の店で新しい雑誌を買った。"
    assert texts("swap", text) == ["新しい雑誌を駅前の店で買った。"]
    assert set(texts("delete", text)) == {
        "店で新しい雑誌を買った。",
        "駅前の店で雑誌を買った。",
        "新しい雑誌を買った。",
        "駅前の店で買った。",
    }


def test_a_word_of_judgement_is_never_deleted():
    shortened = texts("delete", "It is a really terrible film with an old cast.", n=20)
    assert shortened
    assert all("terrible" in text for text in shortened)


def test_as_published_has_none_of_the_guards():
    assert any(
        "not" not in text for text in texts("delete", "The movie was not good.", 10, as_published=True)
    )
    assert any("るました" in text for text in texts("synonym", "寿司を食べました。", 30, as_published=True))


def test_punctuation_adds_marks_and_nothing_else():
    for text in texts("punctuation", SENTENCE):
        assert 1 <= len(text) - len(SENTENCE) <= 6
        assert set(Counter(text) - Counter(SENTENCE)) <= set(".;?:!,")


def test_a_row_depends_on_its_text_and_the_seed_alone(starter):
    rows = starter["ja"].texts[:20] + starter["en"].texts[:20]
    state = random.getstate()
    together = Augmenter("eda", seed=3).augment(rows, 4)
    assert random.getstate() == state
    assert [Augmenter("eda", seed=3).augment([text], 9)[0][:4] for text in rows] == together
    assert Augmenter("eda", seed=4).augment(rows, 4) != together


@given(st.data(), st.sampled_from([*OPERATIONS, "punctuation", "mention"]), st.booleans(), st.floats(0, 1))
def test_edits_never_overlap_and_entities_stay_whole(starter, data, method, as_published, alpha):
    text = data.draw(st.sampled_from(starter["ja"].texts + starter["en"].texts))
    cuts = sorted(data.draw(st.sets(st.integers(0, len(text)), min_size=2, max_size=4)))
    entities = [Entity(start, end, "thing") for start, end in pairwise(cuts)][::2]
    augmenter = Augmenter(method, alpha=alpha, as_published=as_published)
    augmenter.fit(["other", "ほかの"], entities=[[Entity(0, 5, "thing")], [Entity(0, 3, "thing")]])
    for candidate in augmenter.augment([text], 6, entities=[entities])[0]:
        assert all(first.end <= second.start for first, second in pairwise(candidate.edits))
        for old, new in zip(entities, candidate.entities, strict=True):
            allowed = {text[old.start : old.end], *(("other", "ほかの") if method == "mention" else ())}
            assert candidate.text[new.start : new.end] in allowed
