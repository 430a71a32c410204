"""Controls that the Playground and the lesson share."""

import streamlit as st

from augment.ui.answers import LABELS
from augment.ui.language import t
from augment.ui.links import flag, linked, one_of

ALPHAS = [step / 20 for step in range(1, 11)]


def label_choice(key: str) -> str:
    return st.segmented_control(
        t("playground.label"),
        LABELS,
        format_func=lambda name: t(f"playground.label_{name}"),
        help=t("playground.label_help"),
        required=True,
        **linked(key, LABELS[0], one_of(LABELS)),
    )


def alpha_slider(key: str) -> float:
    keywords = linked(key, 0.1, one_of(ALPHAS))
    alpha = st.slider(
        t("playground.alpha"), ALPHAS[0], ALPHAS[-1], step=0.05, help=t("playground.alpha_help"), **keywords
    )
    # The browser adds up its steps in floating point.
    return round(alpha, 2)


def published_toggle(key: str) -> bool:
    return st.toggle(
        t("playground.as_published"), help=t("playground.as_published_help"), **linked(key, False, flag)
    )
