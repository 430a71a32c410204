import pytest
from hypothesis import given
from hypothesis import strategies as st

from augment import AugmentError
from augment.text import MAX_TEXT_LENGTH, detect_language, parse, words

ANY_TEXT = st.text(
    st.sampled_from("ab I'.食べたのカ 　\t\r\n\0\ud800😀１Ａ(^_)@#[]1") | st.characters(), max_size=40
)


def replaceable(text, **options):
    document = parse(text, **options)
    return [document.tokens[index].surface for index in document.replaceable]


@given(ANY_TEXT, st.sampled_from(["ja", "en"]))
def test_tokens_lie_in_order_and_cover_all_but_white_space(text, language):
    position = 0
    for token in parse(text, language).tokens:
        assert not text[position : token.start].strip()
        assert position <= token.start < token.end
        assert text[token.start : token.end] == token.surface
        position = token.end
    assert not text[position:].strip()


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("この映画は面白い。", "ja"),
        ("iPhone 15 Pro Max を買った", "ja"),
        ("最高", "ja"),
        ("We ate 寿司 at the station yesterday.", "en"),
        ("Café au lait 😀", "en"),
        ("", "en"),
    ],
)
def test_language_is_detected(text, language):
    assert detect_language(text) == language


@pytest.mark.parametrize("split", [parse, words])
def test_a_text_past_the_limit_is_refused(split):
    with pytest.raises(AugmentError, match="limit is 20,000"):
        split("あ" * (MAX_TEXT_LENGTH + 1))


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Write to great.food@example.com about the price", "great.food@example.com"),
        ("Thanks @happy for the #delicious meal", "@happy"),
        ("今日は #美味しい料理 を作った", "#美味しい料理"),
        ("今日は楽しかったヽ(´▽`)ノ", "ヽ(´▽`)ノ"),
        ("すみませんm(_ _)m", "m(_ _)m"),
        ("we met at 12 green apple street for lunch", "12 green apple street"),
        ("Run `make clean` before the test", "`make clean`"),
    ],
)
def test_what_is_not_prose_is_sealed(text, kept):
    start = text.index(kept)
    assert any(a <= start and start + len(kept) <= b for a, b in parse(text).sealed)


def test_protected_phrases_ignore_case_and_may_overlap():
    assert replaceable("a Great  meal plan for dinner", protect=["great meal", "meal plan"]) == ["dinner"]


def test_fixed_expressions_and_names_are_not_replaceable():
    assert replaceable("We bought ice cream in New York.") == ["bought"]
    assert replaceable("この本は役に立つ。") == ["本"]


def test_helping_verbs_are_not_replaceable():
    assert replaceable("料理を食べてみた。") == ["料理", "食べ"]
