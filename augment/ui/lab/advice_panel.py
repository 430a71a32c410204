"""The answer to "What should I do with my data?"."""

from collections.abc import Sequence

import streamlit as st

from augment.data.labelled import LabelledData
from augment.data.recipe import Recipe
from augment.lab import wording
from augment.lab.advice import FOLDS, REPEATS, Advice, advise_stepwise, estimate_advice_seconds
from augment.lab.classifiers import classifier_title
from augment.messages import message
from augment.models import ENCODER
from augment.ui.jobs import Job, start_job, watch_job
from augment.ui.lab.charts import Mark, Spec, row_chart, show_chart
from augment.ui.lab.data_choice import Chosen
from augment.ui.lab.memo import derived
from augment.ui.lab.views import arm_series
from augment.ui.language import interface_language, t
from augment.ui.safety import escape_markdown
from augment.ui.theme import VIOLET

JOB = "advice"
EMBEDDING_CODE = f"""from sklearn.linear_model import LogisticRegressionCV

from augment.models import sentence_encoder

encoder = sentence_encoder()  # {ENCODER}
classifier = LogisticRegressionCV(cv=3).fit(encoder.embed(texts), labels)
classifier.predict(encoder.embed(new_texts))"""


def offer_advice(chosen: Chosen | None, unlabelled: Sequence[str] | None) -> None:
    def work(job: Job) -> Advice:
        assert chosen and isinstance(chosen.data, LabelledData)
        for advice in advise_stepwise(chosen.data, unlabelled=unlabelled, progress=job.progress):
            job.result = advice
        return job.result

    about = None
    if chosen:
        seconds = derived(chosen.split, estimate_advice_seconds)
        about = t("advice.button_help", duration=wording.duration(seconds, interface_language()))
    if st.button(t("advice.button"), icon=":material/lightbulb:", help=about, disabled=not chosen):
        start_job(JOB, work)


def trials_chart(advice: Advice, language: str) -> Spec | None:
    marks = []
    for trial in advice.trials:
        series = arm_series(trial.arm, language)
        if trial.arm.is_control:
            series = series._replace(title=classifier_title(trial.classifier, language), colour=VIOLET)
        marks += [Mark(series, series.title, trial.gain)] if trial.gain else []
    title = message("advice.chart_title", language, accuracy=advice.trials[0].accuracy)
    return row_chart(marks, message("chart.gain", language), title, language) if marks else None


def _offer_recipe(recipe: Recipe) -> None:
    with st.container(horizontal=True):
        if st.button(t("advice.use_recipe"), icon=":material/arrow_forward:"):
            st.session_state["dataset_handoff"] = recipe
            st.switch_page("pages/dataset.py")
        st.download_button(
            t("advice.download_recipe"),
            recipe.to_json(),
            "recipe.json",
            "application/json",
            help=t("advice.recipe_help"),
            icon=":material/download:",
            on_click="ignore",
        )


def _show_recommendation(advice: Advice) -> None:
    language = interface_language()
    with st.container(border=True):
        st.subheader(wording.advice_headline(advice, language), anchor=False)
        st.markdown(wording.advice_reasons(advice, language))
        if recipe := advice.recipe:
            _offer_recipe(recipe)
        if advice.action == "embedding":
            with st.expander(t("advice.embedding_code")):
                st.code(EMBEDDING_CODE)


def show_advice() -> None:
    def draw(job: Job) -> None:
        if (advice := job.result) is None:
            return
        language = interface_language()
        st.markdown(f"**{escape_markdown(wording.dataset_title(advice.dataset, language))}**")
        words, picture = st.columns(2, gap="large")
        with words:
            if job.state == "done":
                _show_recommendation(advice)
            elif not job.active:
                st.markdown(t("advice.incomplete"))
            st.caption(t("advice.method", rows=advice.rows, folds=FOLDS, repeats=REPEATS))
        if chart := derived(advice, trials_chart, language):
            with picture:
                show_chart(chart)

    watch_job(JOB, draw, label=t("advice.working"))
