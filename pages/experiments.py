import streamlit as st

from augment.lab.experiments import EXPERIMENTS
from augment.messages import message
from augment.ui.lab.experiment_panel import reset_settings, show_controls, show_findings
from augment.ui.language import interface_language, t
from augment.ui.links import linked, one_of

language = interface_language()
names = [name for name in EXPERIMENTS if name != "default"]

name = st.pills(
    t("experiment.choose"),
    names,
    required=True,
    format_func=lambda name: message(f"experiment.title_{name}", language),
    on_change=reset_settings,
    label_visibility="collapsed",
    **linked("experiments/experiment", names[0], one_of(names)),
)
question, controls = st.columns([5, 6], gap="large")
question.markdown(t(f"experiment.about_{name}"))
with controls, st.container(border=True, gap="xsmall"):
    show_controls(name)
show_findings(name)
