import streamlit as st

from augment.ui.language import t
from augment.ui.learn.lesson import readers_sentence, show_step, step_buttons, step_choice
from augment.ui.safety import friendly_errors

step = step_choice()
story, live = st.columns([2, 3], gap="large")

with story:
    st.header(t(f"learn.{step}_title"), anchor=False)
    st.markdown(t(f"learn.{step}_story"))
    with st.expander(t(f"learn.{step}_question"), icon=":material/quiz:", key=f"learn/answer_{step}"):
        st.markdown(t(f"learn.{step}_answer"))

with live, friendly_errors():
    request = readers_sentence()
    with st.container(key=f"step_{step}"):
        show_step(step, request)

step_buttons(step)
