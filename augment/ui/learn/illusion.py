"""Why a gain can be an illusion: more rows weaken the regularisation, whatever they say."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from augment.data.catalogue import load_labelled
from augment.lab.analysis import Analysis, Point
from augment.lab.arms import COPIES, NONE
from augment.lab.classifiers import FIXED_C
from augment.lab.experiments import FIXED_CS, RECIPE
from augment.lab.recorded import recorded_results, recording
from augment.lab.results import Results
from augment.lab.wording import dataset_title
from augment.text.terms import terms
from augment.ui.answers import Request
from augment.ui.lab.charts import Axis, Mark, Spec, line_chart, show_chart
from augment.ui.lab.views import arm_series
from augment.ui.language import interface_language, t
from augment.ui.links import linked, one_of
from augment.ui.proofread import Bar, bar_chart
from augment.ui.theme import GREY
from augment.ui.warmup import shared, when_ready

DEFAULT_C: float = 1
TIMES = 6
"""A row and its five copies."""


def _positive_chance(language: str) -> Callable[[str, float, int], float]:
    """The function of a text, a C and how many times each row is repeated, by really repeating them."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression

    starter = load_labelled(f"starter_{language}")
    texts, labels = starter.texts, starter.labels
    vectoriser = TfidfVectorizer(analyzer=terms).fit(texts)
    features = vectoriser.transform(texts)

    @cache
    def model(c: float, times: int) -> LogisticRegression:
        rows = list(range(len(texts))) * times
        positive = [labels[row] == "positive" for row in rows]
        return LogisticRegression(C=c, solver="newton-cg", tol=1e-8).fit(features[rows], positive)

    return lambda text, c, times: float(model(c, times).predict_proba(vectoriser.transform([text]))[0, 1])


def _show_on_sentence(base: Request, c: float) -> None:
    chance = shared(("chance", base.language), "app.fitting", lambda _: _positive_chance(base.language))
    text = base.line.text
    bars = [
        Bar(t("learn.rows_once", c=c), chance(text, c, 1)),
        Bar(t("learn.rows_repeated", c=c, times=TIMES), chance(text, c, TIMES)),
        Bar(t("learn.rows_once", c=c * TIMES), chance(text, c * TIMES, 1)),
    ]
    st.html(bar_chart(t("learn.chance_positive"), bars, full=1.0, wide=True))
    st.caption(t("learn.last_two_agree"))


@cache
def _recorded_points(dataset: str) -> dict[float, list[Point]]:
    results = recording("regularisation", dataset)
    assert isinstance(results, Results)
    return {c: Analysis(results, f"{FIXED_C}{c}").points() for c in FIXED_CS}


@cache
def _recorded_chart(dataset: str, chosen_c: float, language: str) -> Spec:
    marks = [
        Mark(arm_series(point.arm, language), c, point.score)
        for c, points in _recorded_points(dataset).items()
        for point in points
    ]
    title = t("learn.recorded_on", dataset=dataset_title(dataset, language))
    accuracy = t("chart.percent", metric=t("lab.metric_accuracy"))
    chart = line_chart(marks, Axis("C", logarithmic=True), accuracy, title, language)
    highlight = {
        "data": {"values": [{"position": chosen_c}]},
        "mark": {"type": "rule", "color": GREY, "strokeWidth": 22, "opacity": 0.25},
        "encoding": {"x": {"field": "position", "type": "quantitative"}},
    }
    return {**chart, "layer": [*chart["layer"], highlight], "height": 350}


def _show_recorded(dataset: str, c: float) -> None:
    accuracy = {point.arm.method: 100 * point.score.mean for point in _recorded_points(dataset)[c]}
    over_none, over_copies = (accuracy[RECIPE.method] - accuracy[control] for control in (NONE, COPIES))
    st.markdown(t("learn.lead", c=c, over_none=over_none, over_copies=over_copies))
    show_chart(_recorded_chart(dataset, c, interface_language()))


def show(base: Request) -> None:
    c: Any = st.select_slider(t("learn.c"), FIXED_CS, **linked("learn/c", DEFAULT_C, one_of(FIXED_CS)))
    for results in recorded_results("regularisation"):
        if results.language == base.language:
            _show_recorded(results.dataset, c)
    with when_ready("illusion"):
        _show_on_sentence(base, c)
