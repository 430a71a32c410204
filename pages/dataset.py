import streamlit as st

from augment.ui.dataset.results import show_results
from augment.ui.dataset.running import finished_result, is_current, prepare_run, run_button, show_preview
from augment.ui.dataset.settings import choose_confidence, choose_recipe, take_recipe
from augment.ui.dataset.source import choose_dataset, choose_unlabelled
from augment.ui.language import t
from augment.ui.safety import friendly_errors

with st.container():
    take_recipe()

files, settings = st.columns(2, gap="large")
run = unlabelled = None

with files:
    st.subheader(t("dataset.step_file"), anchor=False)
    with st.container():
        dataset = choose_dataset()
    if dataset and dataset.label_column is not None and dataset.entities is None:
        with st.expander(t("dataset.unlabelled"), icon=":material/school:"):
            unlabelled = choose_unlabelled()
            choose_confidence()

with settings:
    choices, status, preview = st.container(), st.container(), st.container()
    if dataset:
        with choices, friendly_errors():
            st.subheader(t("dataset.step_augment"), anchor=False)
            run = prepare_run(dataset, choose_recipe(dataset), unlabelled)
            run_button(run)
    with status:
        result = finished_result()
    if run:
        with preview, friendly_errors():
            show_preview(run)

if result:
    st.divider()
    st.subheader(t("dataset.step_review"), anchor=False)
    with st.container():
        if not is_current(result, run):
            st.info(t("dataset.outdated"), icon=":material/history:")
    show_results(result)
