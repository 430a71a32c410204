import streamlit as st

from augment.scoring import SCORES
from augment.ui.language import t
from augment.ui.markup import read_lines
from augment.ui.playground.chart import show_similarity_chart
from augment.ui.playground.controls import settings, text_box
from augment.ui.playground.export import show_export, show_share
from augment.ui.playground.results import fill_in_scores, show_lines, show_provenance, show_side_by_side
from augment.ui.playground.selection import score_names, selection_controls
from augment.ui.proofread import score_legend
from augment.ui.safety import friendly_errors
from augment.ui.settings import choice

inputs, outputs = st.columns([1, 2], gap="large")
toolbar = outputs.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall")
with toolbar:
    views = {"one": t("playground.view_one"), "side": t("playground.view_side")}
    view = choice("playground/view", t("playground.view"), views, label_visibility="collapsed")
side_by_side = view == "side"

with inputs:
    typed = text_box()
    choices = settings(side_by_side)

scores = [name for name in SCORES if any(name in score_names(method) for method in choices.methods)]
toolbar.space("stretch")
with toolbar.popover(t("playground.sort_and_filter"), icon=":material/filter_list:", type="tertiary"):
    selection = selection_controls(scores)
export = toolbar.popover(t("playground.export"), icon=":material/download:", type="tertiary")
with toolbar.popover(t("playground.share"), icon=":material/link:", type="tertiary"):
    show_share()

with outputs, friendly_errors():
    lines = read_lines(typed)
    if not lines or not choices.methods:
        st.info(t("playground.no_method" if lines else "playground.no_text"), icon=":material/edit:")
        st.stop()
    with st.container(key="answers", gap="medium" if len(lines) > 1 else "small"):
        if side_by_side:
            if len(lines) > 1:
                st.caption(t("playground.first_line_only"))
            answers = show_side_by_side(
                [choices.request(name, lines, 0) for name in choices.methods], selection
            )
        else:
            requests = [choices.request(choices.methods[0], lines, number) for number in range(len(lines))]
            answers = show_lines(requests, selection)
    status = st.container()
    with st.container(gap="xsmall"):
        show_provenance(answers)
        st.html(score_legend(scores))
    chart = st.expander(
        t("playground.chart"), icon=":material/scatter_plot:", key="playground/chart", on_change="rerun"
    )

    with status:
        scored = fill_in_scores(answers)
    with export:
        show_export(answers, scored)
    if chart.open:
        with chart:
            show_similarity_chart(answers)
