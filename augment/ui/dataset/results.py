"""Everything below the run button: what was made, its review, and the way out."""

import streamlit as st

from augment.data.output import Summary, Tally
from augment.ui.dataset.charts import class_chart, score_chart
from augment.ui.dataset.export import export
from augment.ui.dataset.review import review_table
from augment.ui.dataset.running import Result
from augment.ui.language import t
from augment.ui.safety import friendly_errors
from augment.ui.upload import note_text

_SHOWN_AS_FIGURES = ("file.wrote", "file.without_candidates")


def _figures(result: Result, summary: Summary) -> None:
    with st.container(horizontal=True, key="dataset-figures"):
        st.metric(t("dataset.originals"), f"{summary.originals:,}")
        st.metric(t("dataset.new_rows"), f"{summary.new:,}")
        st.metric(t("dataset.dropped"), f"{len(result.review.dropped):,}")
        if result.run.recipe.methods:
            st.metric(t("dataset.without_new_rows"), f"{summary.without_candidates:,}")
    for note in summary.notes:
        if note.key not in _SHOWN_AS_FIGURES:
            st.caption(f":material/info: {note_text(note)}")


@st.fragment
def show_results(result: Result) -> None:
    kept = result.review.kept()
    tally = Tally(result.run)
    for row in kept:
        tally.add(row)
    summary = tally.summary()
    with friendly_errors():
        _figures(result, summary)
        classes, scores = st.columns(2, gap="medium")
        if summary.before:
            with classes:
                class_chart(summary)
        with scores if summary.before else classes:
            score_chart(kept, result.run.score_names, f"{result.name}/score")
        review_table(result)
    st.subheader(t("dataset.step_export"), anchor=False)
    with friendly_errors():
        export(result, kept)
