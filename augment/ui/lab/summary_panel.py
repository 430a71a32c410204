"""An experiment that was recorded on several data sets, read across all of them."""

from collections import defaultdict
from functools import cache

import streamlit as st

from augment.lab.arms import NONE
from augment.lab.classifiers import classifier_title
from augment.lab.experiments import PAPER_SIZES, PAPER_TABLE
from augment.lab.recorded import recorded_results
from augment.lab.summary import settings_tested, summarise
from augment.messages import message
from augment.ui.lab.charts import Spec, show_chart
from augment.ui.lab.results_panel import choose
from augment.ui.lab.views import gains_across, gains_across_chart, line_title
from augment.ui.language import interface_language, t


@cache
def _settings(experiment: str) -> list[tuple[str, int]]:
    return settings_tested(recorded_results(experiment))


@cache
def _summary(experiment: str, classifier: str, size: int, language: str) -> tuple[Spec, list[dict[str, str]]]:
    recordings = recorded_results(experiment)
    lines = summarise(recordings, classifier, size)
    titles = {line.arm.name: line.arm.title(language) for line in lines}
    rows: defaultdict[str, dict[str, str]] = defaultdict(lambda: dict.fromkeys(titles.values(), ""))
    for line in lines:
        rows[line_title(line, language)][titles[line.arm.name]] = f"{line.score:.1%}"
    if experiment == "table" and size in PAPER_SIZES:
        for arm in titles.keys() & {NONE, "eda"}:
            published = PAPER_TABLE[classifier, arm][PAPER_SIZES.index(size)]
            rows[message("experiment.paper_mean", language)][titles[arm]] = f"{published}%"
    table = [{message("lab.metric_accuracy", language): name, **row} for name, row in rows.items()]
    return gains_across_chart(gains_across(recordings, classifier, language, size), language), table


def show_summary(experiment: str) -> None:
    language = interface_language()
    settings = _settings(experiment)
    if not settings:
        return
    titles = [t("compare.arm_at", arm=classifier_title(name, language), size=size) for name, size in settings]
    chosen = choose(t("compare.classifier"), titles, str, f"experiments/{experiment}/summary/{language}")
    chart, table = _summary(experiment, *settings[titles.index(chosen)], language)
    picture, numbers = st.columns(2, gap="large")
    with picture:
        show_chart(chart)
    numbers.table(table, hide_index=True, border="horizontal")
    st.caption(t("compare.reading_help"))
