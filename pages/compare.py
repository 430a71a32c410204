from dataclasses import replace

import streamlit as st

from augment.lab.arms import UNLABELLED
from augment.lab.comparison import fitted_reviewed_methods, own_arms
from augment.lab.recorded import recorded_datasets, recording
from augment.ui.jobs import current_job, forget_job
from augment.ui.lab import advice_panel, compare_settings
from augment.ui.lab.data_choice import open_data, select_data
from augment.ui.lab.running import estimate_note, show_outcome, show_run, start_run
from augment.ui.language import interface_language, t
from augment.ui.links import show_link
from augment.ui.safety import friendly_errors

JOB = "compare"

with st.container(horizontal=True, vertical_alignment="bottom"):
    source = select_data("compare/data", f"starter_{interface_language()}", offer_sent=True)
    methods = compare_settings.select_methods()
chosen = open_data(source, "compare")
unlabelled = compare_settings.unlabelled_texts() if UNLABELLED in methods else None

with st.container(horizontal=True, vertical_alignment="center"):
    run_slot, advice_slot = st.empty(), st.empty()
    with st.popover(t("compare.settings"), icon=":material/tune:"):
        comparison = compare_settings.comparison_settings(
            methods, len(chosen.split.train) if chosen else None
        )
        show_link()
    note = st.empty()

ready = False
if chosen:
    split = chosen.split
    with friendly_errors():
        if comparison.sizes and comparison.row_counts(comparison.sizes, split)[-1] > len(split.train):
            st.caption(t("compare.sizes_cut", rows=len(split.train), test_rows=len(split.test)))
            comparison = comparison.within(split)
        if fitted := fitted_reviewed_methods(split):
            st.caption(t("compare.refitted", methods=", ".join(fitted)))
        comparison = replace(comparison, arms=[*own_arms(split), *comparison.arms])
        comparison.check(split, unlabelled is not None)
        comparison = comparison.with_reference(split)
        note.caption(estimate_note(split, comparison))
        ready = True

if run_slot.button(t("compare.run"), type="primary", icon=":material/play_arrow:", disabled=not ready):
    forget_job(advice_panel.JOB)
    start_run(JOB, split, comparison, "curve", unlabelled)
with advice_slot:
    advice_panel.offer_advice(chosen, unlabelled)

advice_panel.show_advice()
if current_job(JOB):
    show_run(JOB, "curve")
elif source in recorded_datasets("default") and not current_job(advice_panel.JOB):
    st.markdown(f":blue-badge[:material/history: {t('compare.recorded')}] &nbsp; {t('compare.example')}")
    show_outcome(recording("default", source), "curve", "compare/example")
