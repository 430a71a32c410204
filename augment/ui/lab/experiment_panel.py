"""One experiment: what was recorded, and the controls to run it again."""

from dataclasses import replace
from functools import partial

import streamlit as st

from augment.data.catalogue import CATALOGUE, is_available
from augment.lab.classifiers import classifier_title
from augment.lab.comparison import Comparison
from augment.lab.experiments import EXPERIMENTS, with_careful_defaults
from augment.lab.preservation import estimate_map_seconds
from augment.lab.recorded import recorded_datasets, recording
from augment.lab.wording import dataset_title
from augment.messages import message
from augment.ui.jobs import current_job, forget_job
from augment.ui.lab.compare_settings import paper_advice, select_classifiers, select_seeds
from augment.ui.lab.data_choice import open_data, select_data
from augment.ui.lab.running import estimate_note, show_outcome, show_run, start_run
from augment.ui.lab.summary_panel import show_summary
from augment.ui.language import interface_language, t
from augment.ui.links import flag, linked, one_of
from augment.ui.safety import friendly_errors

ALL_SETS = "all"
NETWORKS = ("rnn", "cnn")
TAGGED_DEFAULT = {"en": "wnut17", "ja": "gsd_ne_ja"}


def reset_settings() -> None:
    """Each experiment starts from its own defaults."""
    for setting in ("data", "classifiers", "network", "seeds", "published", "recorded"):
        st.session_state.pop(f"experiments/{setting}", None)


def _default_data(name: str) -> str:
    """A set that the experiment was recorded on, if it is at hand in the visitor's language."""
    language = interface_language()
    if EXPERIMENTS[name].tagged:
        return TAGGED_DEFAULT[language]
    at_hand = (one for one in recorded_datasets(name) if one in CATALOGUE and is_available(one))
    return next((one for one in at_hand if CATALOGUE[one].language == language), f"starter_{language}")


def _settings(name: str) -> Comparison:
    view, comparison = experiment = EXPERIMENTS[name]
    if view == "map":
        title = partial(classifier_title, language=interface_language())
        network = st.pills(
            t("compare.classifier"),
            NETWORKS,
            required=True,
            format_func=title,
            **linked("experiments/network", "rnn", one_of(NETWORKS)),
        )
        return replace(comparison, classifiers=[network])
    if view != "regularisation" and not experiment.tagged:
        classifiers = select_classifiers("experiments/classifiers", comparison.classifiers)
        comparison = replace(comparison, classifiers=classifiers or comparison.classifiers)
    comparison = replace(comparison, seeds=select_seeds("experiments/seeds", comparison.seeds))
    if any(arm.options.get("as_published") for arm in comparison.arms):
        published = st.toggle(
            t("compare.as_published"),
            help=t("compare.as_published_help"),
            **linked("experiments/published", True, flag),
        )
        return comparison if published else with_careful_defaults(comparison)
    return comparison


def show_controls(name: str) -> None:
    experiment, key = EXPERIMENTS[name], f"experiments/{name}"
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        button = st.empty()
        source = select_data("experiments/data", _default_data(name), tagged=experiment.tagged, compact=True)
        with st.popover(t("compare.settings"), icon=":material/tune:"):
            comparison = _settings(name)
    chosen, ready = open_data(source, "experiments", tagged=experiment.tagged), False
    if chosen:
        with friendly_errors():
            comparison = comparison.within(chosen.split)
            comparison.check(chosen.split)
            seconds = estimate_map_seconds(chosen.split, comparison) if experiment.view == "map" else None
            advice = paper_advice(len(chosen.split.train)) if experiment.view in ("alpha", "amount") else ""
            st.caption(f"{estimate_note(chosen.split, comparison, seconds)} {advice}")
            ready = True
    if (
        button.button(t("experiment.run"), type="primary", icon=":material/play_arrow:", disabled=not ready)
        and chosen
    ):
        start_run(key, chosen.split, comparison, experiment.view)


def _show_recorded(name: str) -> None:
    language, datasets = interface_language(), recorded_datasets(name)
    if not datasets:
        st.info(t("experiment.not_recorded"))
        return
    options = [ALL_SETS, *datasets] if len(datasets) > 2 else datasets
    native = [one for one in datasets if len(datasets) <= 2 and recording(name, one).language == language]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.badge(t("compare.recorded"), icon=":material/history:", color="blue")
        dataset = st.pills(
            t("chart.dataset"),
            options,
            required=True,
            format_func=lambda one: (
                message("experiment.all_sets", language) if one == ALL_SETS else dataset_title(one, language)
            ),
            label_visibility="collapsed",
            wrap=True,
            **linked("experiments/recorded", (native or options)[0], one_of(options), always=True),
        )
    if dataset == ALL_SETS:
        show_summary(name)
    else:
        show_outcome(recording(name, dataset), EXPERIMENTS[name].view, f"experiments/{name}/{dataset}")


def show_findings(name: str) -> None:
    key = f"experiments/{name}"
    if current_job(key) is None:
        _show_recorded(name)
        return
    show_run(key, EXPERIMENTS[name].view)
    st.button(
        t("experiment.back"), icon=":material/history:", on_click=forget_job, args=[key], type="tertiary"
    )
