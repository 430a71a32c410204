"""A comparison's verdicts, charts, details and download."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from augment.data.table import Table
from augment.data.writing import encode
from augment.lab import wording
from augment.lab.analysis import Analysis, Change, ClassScore, Gain
from augment.lab.arms import UNLABELLED
from augment.lab.classifiers import classifier_title
from augment.lab.experiments import View
from augment.lab.export import results_table
from augment.lab.results import Results
from augment.messages import message
from augment.ui.lab.charts import show_chart
from augment.ui.lab.memo import derived
from augment.ui.lab.views import analyses, result_charts
from augment.ui.language import interface_language, t
from augment.ui.safety import error_text, escape_markdown

BADGES = {
    "helps": ("green", "trending_up"),
    "unclear": ("gray", "trending_flat"),
    "hurts": ("red", "trending_down"),
}
MAX_CHANGES_SHOWN = 200


def show_download(table: Callable[[], Table], environment: Mapping[str, str], key: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            t("compare.download"),
            lambda: encode(table(), "csv").data,
            "mizumashi-results.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
            key=f"{key}/download",
        )
        models = [environment[name] for name in ("masked_lm", "encoder") if name in environment]
        named = t("compare.models", names=escape_markdown(", ".join(models))) if models else ""
        st.caption(f"{t('compare.save_charts')} {named}", width="stretch")


def show_charts(
    results: Results, view: View, classifier: str | None = None, metric: str | None = None
) -> None:
    charts = derived(results, result_charts, view, classifier, metric, interface_language())
    for column, spec in zip(st.columns(2, gap="large"), charts, strict=True):
        if spec:
            with column:
                show_chart(spec)


def _gains(results: Results, view: View, classifier: str, metric: str) -> list[tuple[str, Gain]]:
    return [
        (part.classifier, gain)
        for part in analyses(results, view, classifier, metric)
        for gain in part.gains()
    ]


def _verdicts(results: Results, classifier: str, metric: str) -> list[Gain]:
    return Analysis(results, classifier, metric).verdicts()


def _show_verdicts(verdicts: list[Gain], gains: list[Gain]) -> None:
    language = interface_language()
    with st.container(border=bool(verdicts), gap="xsmall"):
        for verdict in verdicts:
            colour, icon = BADGES[verdict.gain.verdict]
            badge = f":{colour}-badge[:material/{icon}: {wording.verdict_word(verdict.gain, language)}]"
            sentences = [wording.gain_sentence(verdict, language)]
            valued = [gain for gain in gains if gain.arm == verdict.arm and gain.worth]
            if verdict.gain.verdict == "helps" and valued:
                worth = wording.worth_phrase(valued[-1].worth, language)
                sentences.append(t("compare.worth_at", size=valued[-1].size, worth=worth))
            if verdict.arm.method == UNLABELLED:
                sentences.append(t("compare.extra_text"))
            st.markdown(f"**{verdict.arm.title(language)}** &nbsp; {badge} &nbsp; {' '.join(sentences)}")


def _show_gain_table(gains: list[tuple[str, Gain]], by_classifier: bool) -> None:
    language = interface_language()
    rows = [
        ({t("compare.classifier"): classifier_title(classifier, language)} if by_classifier else {})
        | {
            t("chart.arm"): gain.arm.title(language),
            t("chart.size"): gain.size,
            t("chart.gain"): wording.points(gain.gain.mean),
            t("chart.interval"): wording.span(gain.gain, language),
            t("compare.against"): gain.control.title(language),
            t("compare.verdict"): wording.verdict_word(gain.gain, language),
            t("compare.worth"): wording.worth_phrase(gain.worth, language),
        }
        for classifier, gain in gains
    ]
    st.dataframe(rows, hide_index=True)
    st.caption(t("compare.table_help"))


def _show_classes(scores: list[ClassScore], gain: Gain) -> None:
    language = interface_language()
    rows = [
        (
            one.label,
            one.test_rows,
            100 * one.control_f1,
            100 * one.f1,
            wording.points(one.f1 - one.control_f1),
        )
        for one in scores
    ]
    percent = partial(st.column_config.NumberColumn, format="%.1f%%")
    titles: dict[str, Any] = {
        "0": t("chart.label"),
        "1": t("compare.test_rows"),
        "2": percent(f"F1 · {gain.control.title(language)}"),
        "3": percent(f"F1 · {gain.arm.title(language)}"),
        "4": t("chart.gain"),
    }
    st.dataframe([dict(zip(titles, row, strict=True)) for row in rows], column_config=titles, hide_index=True)


def _show_changes(title: str, changes: list[Change], seeds: int) -> None:
    st.markdown(f"**{title}**")
    rows = [
        {
            t("compare.seeds_right"): f"{one.control_right} → {one.right} / {seeds}",
            t("chart.label"): one.label,
            t("chart.text"): one.text,
        }
        for one in changes[:MAX_CHANGES_SHOWN]
    ]
    if rows:
        st.dataframe(rows, hide_index=True, height=min(36 * len(rows) + 38, 290))


def _show_details(analysis: Analysis, gains: list[Gain], key: str) -> None:
    language = interface_language()
    titles = [t("compare.arm_at", arm=gain.arm.title(language), size=gain.size) for gain in gains]
    chosen = st.selectbox(t("compare.look_at"), titles, index=len(titles) - 1, key=f"{key}/gain", width=420)
    gain = gains[titles.index(chosen)]
    _show_classes(analysis.class_scores(gain), gain)
    if analysis.results.test_texts is None:
        st.caption(t("compare.no_sentences"))
        return
    fixed, broken = analysis.changes(gain)
    _show_changes(t("compare.fixed", count=len(fixed)), fixed, gain.seeds)
    _show_changes(t("compare.broke", count=len(broken)), broken, gain.seeds)


def choose(label: str, options: list[str], title: Callable[[str], str], key: str) -> str:
    if len(options) == 1:
        return options[0]
    chosen = st.segmented_control(
        label, options, default=options[0], required=True, format_func=title, key=key, wrap=True
    )
    return chosen if chosen in options else options[0]


def show_results(results: Results, view: View, key: str) -> None:
    language = interface_language()
    for name, reason in results.missing.items():
        left_out = t("compare.left_out", arm=results.arm(name).title(language))
        st.warning(f"{left_out} {error_text(reason)}", icon=":material/cloud_off:")
    top = st.container()
    with st.container(horizontal=True):
        offered = results.classifiers[:1] if view == "regularisation" else results.classifiers
        classifier = choose(
            t("compare.classifier"),
            offered,
            partial(classifier_title, language=language),
            f"{key}/classifier",
        )
        metric = choose(
            t("compare.metric"),
            list(results.metrics),
            lambda name: message(f"lab.metric_{name}", language),
            f"{key}/metric",
        )

    named_gains = derived(results, _gains, view, classifier, metric)
    gains = [gain for _, gain in named_gains]
    with top:
        if view == "curve":
            _show_verdicts(derived(results, _verdicts, classifier, metric), gains)
        elif gains:
            counts = {name: sum(gain.gain.verdict == name for gain in gains) for name in BADGES}
            st.markdown(t("compare.sweep_summary", count=len(gains), **counts))
        show_charts(results, view, classifier, metric)

    if gains:
        with st.expander(t("compare.numbers"), key=f"{key}/numbers", on_change="rerun") as numbers:
            if numbers.open:
                _show_gain_table(named_gains, by_classifier=view == "regularisation")
    if gains and results.classes and view != "regularisation":
        with st.expander(t("compare.details"), key=f"{key}/details", on_change="rerun") as details:
            if details.open:
                _show_details(Analysis(results, classifier, metric), gains, key)
    st.caption(f"{wording.protocol_sentence(results, language)} {t('compare.reading_help')}")
    show_download(partial(results_table, results), results.environment, key)
