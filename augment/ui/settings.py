"""Controls that the Playground and the lesson share."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from augment.ui.language import t
from augment.ui.links import flag, linked, one_of

ALPHAS = [step / 20 for step in range(1, 11)]


def choice(key: str, label: str, titles: Mapping[str, str], **options: Any) -> str:
    """One of a few options, the first by default. `titles` maps their names in links to what is shown."""
    keywords = linked(key, next(iter(titles)), one_of(titles))
    return st.segmented_control(
        label, list(titles), format_func=titles.__getitem__, required=True, **keywords, **options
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
