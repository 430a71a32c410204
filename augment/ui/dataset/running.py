"""The preview of a few rows, and the full run."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from uuid import uuid4

import streamlit as st

from augment.data.dataset import Dataset
from augment.data.new_rows import NewRow
from augment.data.recipe import Recipe
from augment.data.review import Review
from augment.data.run import Run
from augment.errors import AugmentError
from augment.text import detect_language
from augment.text.candidate import Candidate
from augment.ui import proofread
from augment.ui.jobs import Job, forget_job, is_active, start_job, watch_job
from augment.ui.language import t
from augment.ui.upload import displayable

MAX_NEW_ROWS = 200_000
"""What one visitor may keep in the server's memory. The command line writes as it goes, and has no limit."""
_PREVIEW_TEXTS = 4
_RUN, _PREVIEW = "dataset/run", "dataset/preview"


@dataclass
class Result:
    """A run's new rows, and the visitor's decisions about them."""

    run: Run
    rows: list[NewRow] = field(default_factory=list)
    name: str = field(default_factory=lambda: uuid4().hex)
    """Keeps one run's table and filters apart from the next one's."""

    @cached_property
    def review(self) -> Review:
        """Only for a run that has ended."""
        return Review(self.run.dataset, self.rows)


def prepare_run(dataset: Dataset, recipe: Recipe, unlabelled: Dataset | None) -> Run:
    """The same run while nothing changes, so that what the preview fitted serves the full run."""
    run = st.session_state.get("dataset/prepared")
    if run is None or not _is_run_of(run, dataset, recipe, unlabelled):
        run = st.session_state["dataset/prepared"] = Run(dataset, recipe, unlabelled)
        forget_job(_PREVIEW)
    if run.most_new_rows > MAX_NEW_ROWS:
        raise AugmentError("dataset.too_many", count=run.most_new_rows, limit=MAX_NEW_ROWS)
    return run


def _is_run_of(run: Run, dataset: Dataset, recipe: Recipe, unlabelled: Dataset | None) -> bool:
    return (run.dataset, run.recipe, run.unlabelled) == (dataset, recipe, unlabelled)


def _draw_preview(run: Run, rows: list[NewRow]) -> None:
    if not rows:
        st.caption(t("dataset.empty_preview"))
        return
    dataset = run.dataset
    lists = []
    # Each text shows a different one of its rows, so that every method gets a turn.
    for turn, (source, group) in enumerate(groupby(rows, key=lambda row: row.source)):
        text, options = dataset.texts[source], list(group)
        row = options[turn % len(options)]
        line = proofread.Row(Candidate(row.text, text, row.edits, row.scores), dataset.labels[source])
        entities = dataset.entities[source] if dataset.entities else ()
        lists.append(proofread.candidate_list([line], detect_language(text), entities=entities))
    with st.container(gap=None):
        st.caption(t("dataset.preview_note"))
        st.html(displayable("".join(lists)))


def show_preview(run: Run) -> None:
    """At once where that is instant. A model's preview waits for a click, and runs as a job."""
    if not run.recipe.methods:
        return
    if not run.maker.uses_models:
        _draw_preview(run, run.maker.preview(_PREVIEW_TEXTS))
        return

    def draw(job: Job) -> None:
        if job.state == "done":
            _draw_preview(run, job.result)

    if st.button(t("dataset.preview"), icon=":material/visibility:", disabled=_is_busy()):
        start_job(_PREVIEW, lambda job: run.maker.preview(_PREVIEW_TEXTS, job.progress))
        st.rerun()
    watch_job(_PREVIEW, draw)


def _is_busy() -> bool:
    return is_active(_RUN) or is_active(_PREVIEW)


def _start(run: Run) -> None:
    result = Result(run)

    def work(job: Job) -> None:
        for row in run.new_rows(job.progress):
            result.rows.append(row)

    start_job(_RUN, work)
    st.session_state["dataset/result"] = result


def run_button(run: Run) -> None:
    result: Result | None = st.session_state.get("dataset/result")
    decided = result and not _is_busy() and (result.review.dropped or result.review.corrected)
    label = t("dataset.run", count=len(run.dataset.texts))
    if decided:
        with st.popover(label, icon=":material/play_arrow:"):
            st.write(t("dataset.run_discards"))
            clicked = st.button(t("dataset.run_anyway"), type="primary")
    else:
        clicked = st.button(label, type="primary", icon=":material/play_arrow:", disabled=_is_busy())
    if clicked:
        _start(run)
        st.rerun()


def finished_result() -> Result | None:
    """Shows the run's progress. A stopped or failed run still gives the rows that it made."""
    job = watch_job(_RUN, label=t("dataset.running"))
    result: Result | None = st.session_state.get("dataset/result")
    if job is None or job.active or result is None or not (result.rows or job.state == "done"):
        return None
    if job.state == "done":
        st.caption(f":material/check_circle: {t('dataset.done', count=len(result.rows))}")
    return result


def is_current(result: Result, run: Run | None) -> bool:
    return run is not None and _is_run_of(result.run, run.dataset, run.recipe, run.unlabelled)
