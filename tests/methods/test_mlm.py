import pytest

from augment import Augmenter, AugmentError, Entity


def span(text, word):
    return text.index(word), text.index(word) + len(word)


def test_a_word_of_several_pieces_is_masked_whole():
    text = "朝ごはんにヨーグルトを食べた。"
    inspection = Augmenter("mlm").inspect(text, mask_spans=[span(text, "ヨーグルト")])
    assert len(inspection.candidates) == 4
    assert all(c.text == f"朝ごはんに{c.edits[0].replacement}を食べた。" for c in inspection.candidates)


def test_an_opposite_is_rejected_with_its_reason():
    text = "The soup was very hot."
    inspection = Augmenter("mlm").inspect(text, n=30, mask_spans=[span(text, "hot")])
    assert "The soup was very cold." not in [candidate.text for candidate in inspection.candidates]
    text = "It was a bad idea from the start."
    rejected = Augmenter("mlm").inspect(text, mask_spans=[span(text, "bad")]).rejected
    assert {candidate.edits[-1].replacement: candidate.rejected for candidate in rejected}[
        "good"
    ] == "reason.antonym"


def test_a_later_mask_is_filled_knowing_the_earlier_fill():
    augmenter = Augmenter("mlm")
    best = augmenter.inspect("[MASK] is the capital of [MASK].").candidates[0]
    city, country = (edit.replacement for edit in best.edits)
    first = augmenter.inspect("[MASK] is the capital of [MASK].", n=4).fills[0].fills
    second = augmenter.inspect(f"{city} is the capital of [MASK].").fills[0].fills
    chained = dict(fill[:2] for fill in first)[city] * dict(fill[:2] for fill in second)[country]
    assert best.scores["probability"] == pytest.approx(chained, rel=0.1)


@pytest.mark.parametrize(
    "text", ["The chef cooked a simple meal for the family.", "駅前の店で友達と料理を注文した。"]
)
def test_as_many_words_change_as_there_are_masks(text):
    [candidates] = Augmenter("mlm", masks=3).augment([text], 4)
    assert [len([edit for edit in c.edits if edit.replacement not in ("a", "an")]) for c in candidates] == [
        3
    ] * 4


def test_a_very_short_text_still_gets_words_like_its_own():
    [candidates] = Augmenter("mlm").augment(["a bit bulky"])
    assert len(candidates) == 4
    assert {"a bit cumbersome", "a bit clumsy"} & {candidate.text for candidate in candidates}


def test_entities_are_never_masked():
    text = "The old museum opened a new wing near the river."
    entity = Entity(*span(text, "old museum"), "place")
    for as_published in (False, True):
        [candidates] = Augmenter("mlm", masks=5, as_published=as_published).augment(
            [text], entities=[[entity]]
        )
        assert {c.text[c.entities[0].start : c.entities[0].end] for c in candidates} == {"old museum"}


def test_too_many_masks_are_refused():
    with pytest.raises(AugmentError, match="limit is 5"):
        Augmenter("mlm").inspect("[MASK] " * 6)
