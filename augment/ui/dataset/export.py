"""Taking the reviewed rows away: as a file, or to the Compare page."""

import io
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import NamedTuple

import streamlit as st

from augment.data.new_rows import NewRow
from augment.data.options import FORMAT_NAMES
from augment.data.output import Output
from augment.data.table import Note
from augment.data.writing import CONLL_FORMATS, TABLE_FORMATS
from augment.progress import Progress
from augment.ui.dataset.running import Result
from augment.ui.language import t
from augment.ui.loading import progress_bar
from augment.ui.upload import note_text

# Up to this many cells, the file is written again after each decision without being asked for.
_INSTANT_CELLS = {"xlsx": 5_000, **dict.fromkeys(CONLL_FORMATS, 5_000)}
_INSTANT_CELLS_OTHERWISE = 100_000
_SUFFIXES = {"lines": "txt", "conll-bare": "conll"}
_PREPARED = "dataset/written"


class _Written(NamedTuple):
    state: tuple[str, int, str]
    data: bytes
    neutralised: int


def _reporting(rows: list[NewRow], progress: Progress) -> Iterator[NewRow]:
    for done, row in enumerate(rows):
        progress(done / len(rows))
        yield row


def _choose_format(result: Result) -> str:
    dataset = result.run.dataset
    titles = {name: FORMAT_NAMES[name] for name in TABLE_FORMATS}
    if dataset.entities is None:
        titles["lines"] = t("dataset.format_lines")
    else:
        titles |= {"conll": FORMAT_NAMES["conll"], "conll-bare": t("dataset.format_bare_conll")}
    read_as = dataset.origin.format
    start = list(titles).index(read_as if read_as in titles and read_as != "lines" else "tsv")
    key = f"{result.name}/format"
    return st.selectbox(
        t("dataset.format"), titles, start, titles.__getitem__, key=key, width=260, persist_state="session"
    )


def _written(result: Result, format: str, kept: list[NewRow]) -> _Written | None:
    state = (result.name, result.review.revision, format)
    written: _Written | None = st.session_state.get(_PREPARED)
    if written and written.state == state:
        return written
    output = Output(result.run)
    cells = (len(result.run.dataset.texts) + len(kept)) * len(output.columns)
    if cells > _INSTANT_CELLS.get(format, _INSTANT_CELLS_OTHERWISE):
        slot = st.empty()
        if not slot.button(t("dataset.prepare"), type="primary", icon=":material/description:"):
            return None
        slot.empty()
    buffer = io.BytesIO()
    with progress_bar(t("dataset.writing")) as progress:
        summary = output.write(buffer, _reporting(kept, progress), format)
    written = st.session_state[_PREPARED] = _Written(state, buffer.getvalue(), summary.neutralised)
    return written


def export(result: Result, kept: list[NewRow]) -> None:
    dataset = result.run.dataset
    with st.container(horizontal=True, vertical_alignment="bottom"):
        format = _choose_format(result)
        if written := _written(result, format, kept):
            stem = re.sub(r"[^\w -]", "_", PurePath(dataset.name).stem)
            name = f"{stem}-augmented.{_SUFFIXES.get(format, format)}"
            st.download_button(
                t("dataset.download"),
                written.data,
                name,
                type="primary",
                icon=":material/download:",
                on_click="ignore",
            )
        if st.button(
            t("dataset.send"),
            icon=":material/monitoring:",
            help=t("dataset.send_help"),
            disabled=not dataset.labelled_rows,
        ):
            st.session_state["compare_handoff"] = result.review.for_comparison()
            st.switch_page("pages/compare.py")
    if written and written.neutralised:
        st.info(note_text(Note("file.neutralised", {"count": written.neutralised})), icon=":material/shield:")
