from hypothesis import given, settings
from hypothesis import strategies as some

from augment import Augmenter, AugmentError
from augment.text.candidate import apply_edits
from augment.ui.answers import Request
from augment.ui.markup import read_line
from augment.ui.masking import maskable_spans, picked_spans

PIECES = [
    "[MASK]",
    "[MASK",
    "<mask>",
    " ",
    " ",
    "good ",
    "film",
    " the ",
    "[Kyoto](Place)",
    "😀",
    "'s",
    ".",
    "\t",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    some.lists(some.sampled_from(PIECES), min_size=1, max_size=10),
    some.sets(some.integers(0, 30)),
    some.booleans(),
)
def test_any_mix_of_typed_and_clicked_masks_is_filled_or_refused(pieces, starts, as_published):
    text, entities = line = read_line("".join(pieces))
    spans = picked_spans(maskable_spans(Request(line, "en", "mlm", as_published=as_published)), starts)
    augmenter = Augmenter("mlm", language="en", as_published=as_published)
    try:
        inspection = augmenter.inspect(text, 2, mask_spans=spans, entities=entities)
    except AugmentError as refusal:
        assert refusal.key == "text.too_many_masks"
        return
    for candidate in inspection.candidates:
        assert candidate.text == apply_edits(text, candidate.edits)
        assert candidate.text.count("<mask>") <= text.count("<mask>")
        assert "[MASK]" not in candidate.text
        assert [candidate.text[start:end] for start, end, _ in candidate.entities] == ["Kyoto"] * len(
            entities
        )
