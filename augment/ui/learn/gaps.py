"""How a masked LM fills a gap."""

from dataclasses import replace

import streamlit as st

from augment.ui.answers import Request, inspect
from augment.ui.language import t
from augment.ui.masking import fill_charts, maskable_spans, picked_spans, word_picker
from augment.ui.proofread import Row, aside, candidate_list
from augment.ui.safety import escape_markdown
from augment.ui.warmup import when_ready

_PICKS = "learn/picks"


def with_picked_words(request: Request) -> Request:
    """Let the reader click the words to mask. Until they do, the last one that can be is masked."""
    text = request.line.text
    spans = maskable_spans(request)
    picked_in, starts = st.session_state.get(_PICKS, (None, []))
    picked = picked_spans(spans, starts if picked_in == text else []) or tuple(spans[-1:])

    def remember(starts: list[int]) -> None:
        # One gap at a time is easier to follow, so a new pick takes the place of the old one.
        st.session_state[_PICKS] = (text, [start for start in starts if start not in dict(picked)])

    if spans:
        with st.container(gap="xxsmall"):
            st.caption(t("learn.pick_help"))
            word_picker(f"lesson_{request.method}", text, request.language, spans, picked, remember)
    return replace(request, mask_spans=picked)


def show(base: Request) -> None:
    request = with_picked_words(replace(base, method="mlm", n=3))
    with when_ready("gaps"):
        inspection = inspect(request)
        rows = [Row(candidate) for candidate in inspection.candidates]
        st.html(
            fill_charts(inspection, base.language, with_rejected=True)
            + candidate_list(rows, base.language, ["probability"], base.line.entities)
            + (aside(t(inspection.shortfall)) if inspection.shortfall else "")
        )
        if inspection.model:
            st.caption(t("playground.model_used", name=escape_markdown(inspection.model)))
