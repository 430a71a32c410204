"""Each EDA operation, and how α sets the number of edits."""

from dataclasses import replace

import streamlit as st

from augment.methods.drawing import edit_count
from augment.ui.answers import Request, inspect
from augment.ui.language import t
from augment.ui.proofread import Row, aside, candidate_list
from augment.ui.settings import alpha_slider, published_toggle

OPERATIONS = ("synonym", "insert", "swap", "delete")


def show(base: Request) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        request = replace(base, n=1, alpha=alpha_slider("learn/alpha"))
        request = replace(request, as_published=published_toggle("learn/published"))
    inspections = {name: inspect(replace(request, method=name)) for name in OPERATIONS}
    length = inspections["swap"].document.word_count
    st.markdown(t("learn.formula", alpha=request.alpha, length=length, n=edit_count(request.alpha, length)))
    parts = []
    for name, inspection in inspections.items():
        rows = [Row(candidate) for candidate in inspection.candidates]
        parts.append(f'<p class="aside"><b>{t(f"method.{name}")}</b> {t(f"learn.defines_{name}")}</p>')
        parts.append(candidate_list(rows, base.language, (), base.line.entities))
        if inspection.shortfall:
            parts.append(aside(t(inspection.shortfall)))
    st.html("".join(parts))
