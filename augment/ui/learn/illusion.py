"""Why a gain can be an illusion: more rows weaken the regularisation, whatever they say."""

from collections.abc import Callable
from functools import cache

import streamlit as st

from augment.lab.analysis import Analysis
from augment.lab.arms import COPIES, NONE
from augment.lab.classifiers import FIXED_C
from augment.lab.experiments import FIXED_CS, RECIPE
from augment.lab.recorded import recorded_results, recording
from augment.lab.results import Results
from augment.lab.wording import dataset_title
from augment.progress import Progress
from augment.ui.answers import Request, teaching_rows
from augment.ui.lab.charts import Spec, show_chart
from augment.ui.lab.views import result_charts
from augment.ui.language import interface_language, t
from augment.ui.links import linked, one_of
from augment.ui.proofread import Bar, bar_chart
from augment.ui.theme import GREY
from augment.ui.warmup import shared, when_ready

TIMES = 6
"""A row and its five copies."""


def positive_chance(language: str, progress: Progress) -> Callable[[str, float, int], float]:
    """The function of a text, a C and how many times each row is repeated, by really repeating them."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression

    from augment.lab.classifiers.linear import terms

    texts, labels = teaching_rows(language)
    vectoriser = TfidfVectorizer(analyzer=terms).fit(texts)
    features = vectoriser.transform(texts)

    @cache
    def model(c: float, times: int) -> LogisticRegression:
        rows = list(range(len(texts))) * times
        positive = [labels[row] == "positive" for row in rows]
        return LogisticRegression(C=c, solver="newton-cg", tol=1e-8).fit(features[rows], positive)

    return lambda text, c, times: float(model(c, times).predict_proba(vectoriser.transform([text]))[0, 1])


def _show_on_sentence(base: Request, c: float) -> None:
    chance = shared(
        ("chance", base.language), "app.fitting", lambda progress: positive_chance(base.language, progress)
    )
    text = base.line.text
    bars = [
        Bar(t("learn.rows_once", c=c), chance(text, c, 1)),
        Bar(t("learn.rows_repeated", c=c, times=TIMES), chance(text, c, TIMES)),
        Bar(t("learn.rows_once", c=c * TIMES), chance(text, c * TIMES, 1)),
    ]
    st.html(bar_chart(t("learn.chance_positive"), bars, full=1.0, wide=True))


@cache
def _recorded_at(dataset: str, c: float, language: str) -> tuple[Spec, float, float]:
    """The chart with a line at this C, and the recipe's lead over no augmentation and over copies."""
    results = recording("regularisation", dataset)
    assert isinstance(results, Results)
    chart = result_charts(results, "regularisation", None, None, language).scores
    line = {
        "data": {"values": [{"position": c}]},
        "mark": {"type": "rule", "color": GREY, "strokeWidth": 22, "opacity": 0.25},
        "encoding": {"x": {"field": "position", "type": "quantitative"}},
    }
    accuracy = {
        point.arm.method: 100 * point.score.mean for point in Analysis(results, f"{FIXED_C}{c}").points()
    }
    return (
        {**chart, "layer": [*chart["layer"], line], "height": 320},
        accuracy[RECIPE.method] - accuracy[NONE],
        accuracy[RECIPE.method] - accuracy[COPIES],
    )


def show(base: Request) -> None:
    language = interface_language()
    c = st.select_slider(t("learn.c"), FIXED_CS, **linked("learn/c", 1, one_of(FIXED_CS)))
    for results in recorded_results("regularisation"):
        if results.language == base.language:
            chart, over_none, over_copies = _recorded_at(results.dataset, c, language)
            dataset = dataset_title(results.dataset, language)
            st.markdown(t("learn.lead", dataset=dataset, c=c, over_none=over_none, over_copies=over_copies))
            show_chart(chart)
    with when_ready("illusion"):
        _show_on_sentence(base, c)
