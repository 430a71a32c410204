import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from augment.errors import AugmentError
from augment.text import MAX_TEXT_LENGTH
from augment.ui.markup import MAX_LINES, read_line, read_lines


def test_tags_become_entities_at_their_offsets():
    assert read_line("😀 [Marie Curie](Person) saw [京都](地名).") == (
        "😀 Marie Curie saw 京都.",
        ((2, 13, "Person"), (18, 20, "地名")),
    )


@pytest.mark.parametrize(
    "text", ["![x](x.png)", "[docs](https://example.com)", "[MASK](Place)", "[](Place)", "[a](b)", "[ ](X)"]
)
def test_links_and_masks_are_not_entities(text):
    assert read_line(text) == (text, ())


def test_blank_lines_are_skipped_and_spaces_kept():
    assert [line.text for line in read_lines("a  b\r\n\n \n\tc ")] == ["a  b", "\tc "]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("a" * (MAX_TEXT_LENGTH + 1), "playground.too_long"),
        ("a\n" * (MAX_LINES + 1), "playground.too_many_lines"),
    ],
    ids=["length", "lines"],
)
def test_too_much_text_is_refused_with_the_limit(text, key):
    with pytest.raises(AugmentError) as refusal:
        read_lines(text)
    assert refusal.value.key == key


@settings(derandomize=True, max_examples=400, deadline=None)
@given(some.lists(some.sampled_from([*"[]() a京", "](X)", "[b](Y)", "[MASK]"]), max_size=12).map("".join))
def test_putting_the_tags_back_gives_what_was_typed(typed):
    text, entities = read_line(typed)
    for start, end, kind in reversed(entities):
        text = f"{text[:start]}[{text[start:end]}]({kind}){text[end:]}"
    assert text == typed
