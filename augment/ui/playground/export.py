"""Taking the results away: as a file, as Python, or as a link."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from augment.scoring import SCORES
from augment.ui.language import t
from augment.ui.links import show_link
from augment.ui.playground.controls import PROTECT, TEXT, has_own_text
from augment.ui.playground.results import Answer
from augment.ui.playground.snippet import python_for

FORMATS = {"csv": "CSV", "xlsx": "Excel", "jsonl": "JSON Lines"}
# Beyond this, web servers and chat programs cut an address off.
MAX_LINKED_BYTES = 2_400


def _file(answers: Sequence[Answer], file_format: str) -> bytes:
    from augment.data.table import Table
    from augment.data.writing import encode

    kept = [(answer.request, candidate) for answer in answers for candidate in answer.kept]
    scores = [name for name in SCORES if any(name in candidate.scores for _, candidate in kept)]
    rows = [
        (candidate.text, candidate.source, request.method, *map(candidate.scores.get, scores))
        for request, candidate in kept
    ]
    return encode(Table(("text", "source", "method", *scores), rows), file_format).data


def show_export(answers: Sequence[Answer], scored: bool) -> None:
    st.caption(t("playground.download_help"))
    with st.container(horizontal=True):
        for file_format, title in FORMATS.items():
            st.download_button(
                title,
                partial(_file, answers, file_format),
                f"candidates.{file_format}",
                icon=":material/download:",
                on_click="ignore",
                disabled=not any(answer.kept for answer in answers),
            )
    st.caption(t("playground.python_help"))
    st.code(python_for([answer.request for answer in answers], scored), wrap_lines=True)


def show_share() -> None:
    typed = {"text": st.session_state[TEXT] if has_own_text() else None, "protect": st.session_state[PROTECT]}
    typed = {name: value for name, value in typed.items() if value}
    fits = len("".join(typed.values()).encode(errors="replace")) <= MAX_LINKED_BYTES
    # The key follows the text, so that agreeing to share one text does not share the next.
    include = typed and st.checkbox(
        t("playground.share_text") if fits else t("playground.share_too_long"),
        disabled=not fits,
        key=f"playground/share{hash(tuple(typed.values()))}",
    )
    # Picked words belong to the text that they were picked in.
    show_link(typed if include else {"pick": None} if has_own_text() else {})
