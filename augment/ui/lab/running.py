"""Starting a run in the background, and showing it as it goes."""

from collections.abc import Sequence

import streamlit as st

from augment.lab.comparison import Comparison
from augment.lab.environment import missing_models
from augment.lab.estimate import estimate_seconds
from augment.lab.experiments import View
from augment.lab.preservation import LabelMap, label_map
from augment.lab.results import Results
from augment.lab.runner import run
from augment.lab.splits import Split
from augment.lab.wording import dataset_title, duration
from augment.ui.jobs import Job, start_job, watch_job
from augment.ui.lab.map_panel import show_map
from augment.ui.lab.results_panel import show_charts, show_results
from augment.ui.language import interface_language, t
from augment.ui.safety import escape_markdown

# Most first points are ready by then, and showing them at once saves waiting for the next redraw.
FIRST_POINTS_SECONDS = 0.25


def estimate_note(split: Split, comparison: Comparison, seconds: float | None = None) -> str:
    seconds = estimate_seconds(split, comparison) if seconds is None else seconds
    note = t("compare.estimate", duration=duration(seconds, interface_language()))
    if missing_models(comparison.arms, comparison.classifiers, split.language):
        note += f" {t('compare.first_download')}"
    return note


def start_run(
    key: str, split: Split, comparison: Comparison, view: View, unlabelled: Sequence[str] | None = None
) -> None:
    def work(job: Job) -> Results | LabelMap:
        if view == "map":
            return label_map(split, comparison, job.progress)
        for results in run(
            split, comparison, unlabelled=unlabelled, skip_missing=True, progress=job.progress
        ):
            # Each snapshot holds all before it, so the last one is all that a stopped run needs.
            job.result = results
        return job.result

    start_job(key, work).wait(FIRST_POINTS_SECONDS)


def show_outcome(outcome: Results | LabelMap, view: View, key: str) -> None:
    if isinstance(outcome, LabelMap):
        show_map(outcome, key)
    else:
        show_results(outcome, view, key)


def show_run(key: str, view: View) -> None:
    def draw(job: Job) -> None:
        if (outcome := job.result) is None:
            return
        title = escape_markdown(dataset_title(outcome.dataset, interface_language()))
        st.markdown(f":violet-badge[:material/play_arrow: {t('compare.your_run')}] &nbsp; **{title}**")
        if job.active and isinstance(outcome, Results):
            # No verdict yet: one that is read off a moving run is wrong more often than it claims.
            show_charts(outcome, view)
        else:
            show_outcome(outcome, view, key)

    watch_job(key, draw, label=t("compare.working"))
