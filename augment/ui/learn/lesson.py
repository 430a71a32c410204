"""The order of the steps, and the sentence that runs through them."""

from importlib import import_module

import streamlit as st

from augment.text import detect_language
from augment.ui.answers import Request
from augment.ui.examples import LESSON_SENTENCE
from augment.ui.language import interface_language, t
from augment.ui.links import from_link, linked, one_of, text_up_to
from augment.ui.markup import read_line

STEPS = ("pictures", "operations", "gaps", "flips", "illusion", "gains")
MAX_SENTENCE_LENGTH = 300

_STEP = "learn/step"


def step_choice() -> str:
    return st.pills(
        t("learn.steps"),
        STEPS,
        format_func=lambda step: f"{STEPS.index(step) + 1} · {t(f'learn.{step}_name')}",
        required=True,
        wrap=True,
        label_visibility="collapsed",
        **linked(_STEP, STEPS[0], one_of(STEPS)),
    )


def _go_to(position: int) -> None:
    st.session_state[_STEP] = STEPS[position]


def step_buttons(step: str) -> None:
    position = STEPS.index(step)
    with st.container(key="step_buttons", horizontal=True, vertical_alignment="center"):
        if position:
            st.button(t("learn.back"), on_click=_go_to, args=(position - 1,), key="learn/back")
        if step != STEPS[-1]:
            st.button(
                t("learn.next"), on_click=_go_to, args=(position + 1,), key="learn/next", type="primary"
            )
        else:
            st.page_link("pages/compare.py", label=t("learn.to_compare"), icon=":material/arrow_forward:")
        # Runs once a step, so that on a phone Next leads to the start of the step and not to its end.
        scroll = f"document.querySelector('[data-testid=stMain]').scrollTo(0, 0) // {step}"
        st.html(f"<script>{scroll}</script>", unsafe_allow_javascript=True, width="content")


def readers_sentence() -> Request:
    """The request that each step varies. An empty box stands for the example."""
    linked("learn/example", interface_language(), one_of(LESSON_SENTENCE), always=True)
    example = LESSON_SENTENCE[st.session_state["learn/example"]]
    typed = st.text_input(
        t("learn.sentence"),
        max_chars=MAX_SENTENCE_LENGTH,
        placeholder=example,
        **from_link("learn/text", example, text_up_to(MAX_SENTENCE_LENGTH)),
    )
    line = read_line((typed or "").strip() or example)
    return Request(line, detect_language(line.text), "eda")


def show_step(step: str, request: Request) -> None:
    # The later steps bring in the chart and statistics libraries, which the first need not wait for.
    import_module(f"augment.ui.learn.{step}").show(request)
