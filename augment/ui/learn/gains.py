"""What really helps: label-aware fills on the reader's sentence, and recorded gains over the controls."""

from dataclasses import replace
from functools import cache
from statistics import fmean

import streamlit as st

from augment.lab.analysis import Analysis
from augment.lab.arms import NONE
from augment.lab.recorded import recorded_results
from augment.lab.results import Results
from augment.ui.answers import LABELS, Request, inspect
from augment.ui.lab.charts import Spec, show_chart
from augment.ui.lab.views import gains_across, gains_across_chart
from augment.ui.language import interface_language, t
from augment.ui.learn.gaps import with_picked_words
from augment.ui.masking import FILLS_SHOWN
from augment.ui.proofread import Bar, bar_chart
from augment.ui.warmup import when_ready

SIZE = 300


def _recordings(text_language: str) -> list[Results]:
    """Those in the reader's language, or else all."""
    recordings = list(recorded_results("guided"))
    return [one for one in recordings if one.language == text_language] or recordings


@cache
def _recorded_chart(text_language: str, language: str) -> Spec | None:
    marks = gains_across(_recordings(text_language), "tfidf", language, SIZE)
    return gains_across_chart(marks, language) if marks else None


@cache
def _mean_accuracies(text_language: str) -> list[float]:
    """Of TF-IDF and of the pre-trained classifier, unaugmented, over the sets on which both were run."""
    pairs = [
        [
            point.score.mean
            for classifier in ("tfidf", "embedding")
            for point in Analysis(results, classifier).points()
            if (point.arm.method, point.size) == (NONE, SIZE)
        ]
        for results in _recordings(text_language)
    ]
    return [fmean(column) for column in zip(*(pair for pair in pairs if len(pair) == 2), strict=True)]


def _fills(request: Request, label: str) -> str:
    fills = [fill for mask in inspect(replace(request, label=label)).fills[:1] for fill in mask.fills]
    bars = [Bar(fill.word, fill.probability) for fill in fills if not fill.rejected][:FILLS_SHOWN]
    title = t("learn.fills_for" if bars else "learn.no_fills_for", label=t(f"playground.label_{label}"))
    return bar_chart(title, bars, request.language)


def show(base: Request) -> None:
    request = with_picked_words(replace(base, method="guided"))
    with st.container(), when_ready("gains"):
        st.html(f'<div class="fills">{"".join(_fills(request, label) for label in LABELS)}</div>')
        st.caption(t("playground.steered_order"))
    if chart := _recorded_chart(base.language, interface_language()):
        show_chart(chart)
        st.caption(t("learn.recorded_gains", size=SIZE))
    if accuracies := _mean_accuracies(base.language):
        st.markdown(t("learn.pretrained", tfidf=accuracies[0], embedding=accuracies[1]))
