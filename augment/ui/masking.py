"""Choosing the words to mask by clicking them, and seeing what the model would put there."""

from collections.abc import Callable, Collection

import streamlit as st

from augment.arguments import MAX_MASKS
from augment.augmenter import Inspection
from augment.text import parse
from augment.text.protection import TYPED_MASK
from augment.text.tokens import Span
from augment.ui.answers import Request
from augment.ui.language import t
from augment.ui.proofread import Bar, bar_chart
from augment.ui.theme import asset

FILLS_SHOWN = 6

_picker = st.components.v2.component("word_picker", js=asset("word_picker.js"), css=asset("word_picker.css"))


def maskable_spans(request: Request) -> list[Span]:
    """The words that can be clicked. None can in a text that has a typed mask."""
    text, entities = request.line
    if request.has_gaps:
        return []
    document = parse(text, request.language, request.protect, entities, as_published=request.as_published)
    return [
        (token.start, token.end)
        for index, token in enumerate(document.tokens)
        if index not in document.protected and (token.is_word if request.as_published else token.is_content)
    ]


def picked_spans(spans: list[Span], starts: Collection[int]) -> tuple[Span, ...]:
    return tuple(span for span in spans if span[0] in starts)[:MAX_MASKS]


def word_picker(
    key: str,
    text: str,
    language: str,
    spans: list[Span],
    picked: Collection[Span],
    on_pick: Callable[[list[int]], None],
) -> None:
    """`on_pick` is told where the picked words start."""
    # Cut here, because JavaScript counts an emoji as two characters.
    pieces: list[dict[str, object]] = []
    position = 0
    for start, end in spans:
        word = {"text": text[start:end], "start": start, "picked": (start, end) in picked}
        pieces += [{"text": text[position:start]}, word]
        position = end
    pieces.append({"text": text[position:]})

    def tell() -> None:
        starts = st.session_state[key].get("picked")
        if isinstance(starts, list):
            on_pick([start for start, _ in spans if start in starts])

    data = {"pieces": pieces, "language": language, "label": t("playground.pick_words"), "most": MAX_MASKS}
    _picker(key=key, data=data, on_picked_change=tell)


def fill_charts(inspection: Inspection, language: str, *, with_rejected: bool) -> str:
    charts = []
    for number, (start, end, fills, beside) in enumerate(inspection.fills, 1):
        word = inspection.document.text[start:end]
        title = (
            t("playground.gap_fills", number=number)
            if word == TYPED_MASK
            else t("playground.fills_beside" if beside else "playground.fills", word=word)
        )
        bars = [
            Bar(fill.word, fill.probability, t(fill.rejected) if fill.rejected else "")
            for fill in fills
            if with_rejected or not fill.rejected
        ]
        if bars:
            charts.append(bar_chart(title, bars[: FILLS_SHOWN + 2 * with_rejected], language))
    return f'<div class="fills">{"".join(charts[: MAX_MASKS + 1])}</div>' if charts else ""
