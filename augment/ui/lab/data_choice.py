"""Choosing what to run on: a catalogue set, an upload, or what the Dataset page sent."""

from typing import NamedTuple

import streamlit as st

from augment.data.catalogue import CATALOGUE, Entry, download, is_available, load
from augment.data.dataset import Dataset
from augment.data.labelled import LabelledData, TaggedData
from augment.lab.splits import Split, split_data
from augment.lab.wording import dataset_title
from augment.messages import message
from augment.ui.lab.memo import derived
from augment.ui.language import interface_language, t
from augment.ui.links import linked, one_of
from augment.ui.loading import progress_bar
from augment.ui.safety import escape_markdown, friendly_errors
from augment.ui.upload import upload_dataset

UPLOAD = "file"
SENT = "sent"
HANDOFF = "compare_handoff"
MAX_CLASSES_NAMED = 8


class Chosen(NamedTuple):
    data: LabelledData | TaggedData
    split: Split


def _chosen(data: LabelledData | TaggedData) -> Chosen:
    return Chosen(data, split_data(data))


@st.cache_resource(max_entries=6, show_spinner=False)
def _from_catalogue(name: str) -> Chosen:
    return _chosen(load(name))


def _from_upload(dataset: Dataset, tagged: bool) -> Chosen:
    return _chosen(dataset.tagged() if tagged else dataset.labelled())


def _from_dataset_page() -> Chosen:
    sent, last = st.session_state[HANDOFF], st.session_state.get("compare/sent")
    if last is None or last.data is not sent:
        st.session_state["compare/sent"] = _chosen(sent)
    return st.session_state["compare/sent"]


def _describe(entry: Entry) -> str:
    named = ", ".join(entry.classes[:MAX_CLASSES_NAMED]) + "…" * (len(entry.classes) > MAX_CLASSES_NAMED)
    licence = entry.licence or t("data.no_licence")
    return escape_markdown(
        t(
            "compare.about_data",
            rows=entry.rows,
            count=len(entry.classes),
            classes=named,
            credit=entry.credit if entry.files else t("compare.starter_credit"),
            licence=licence,
        )
    )


def select_data(
    key: str, default: str, *, tagged: bool = False, offer_sent: bool = False, compact: bool = False
) -> str:
    language = interface_language()
    names = [
        name
        for name, entry in CATALOGUE.items()
        if entry.tagged == tagged and (entry.downloadable or is_available(name))
    ]
    options = [UPLOAD, *names]
    if offer_sent and (sent := st.session_state.get(HANDOFF)) is not None:
        options.insert(0, SENT)
        if st.session_state.get("compare/announced") is not sent:
            st.session_state["compare/announced"], st.session_state[key] = sent, SENT
    own = {UPLOAD: message("compare.own_file", language), SENT: message("compare.sent", language)}
    return st.selectbox(
        t("compare.data"),
        options,
        format_func=lambda name: own.get(name) or dataset_title(name, language),
        width=270 if compact else 300,
        label_visibility="collapsed" if compact else "visible",
        **linked(key, default, one_of(options), always=True),
    )


def open_data(name: str, key: str, *, tagged: bool = False) -> Chosen | None:
    """Describe the chosen data, and ask for whatever it still needs: a file, or leave to download."""
    with friendly_errors():
        if name == SENT:
            return _from_dataset_page()
        if name == UPLOAD:
            dataset = upload_dataset(f"{key}/upload")
            return derived(dataset, _from_upload, tagged) if dataset else None
        st.caption(_describe(CATALOGUE[name]))
        if not is_available(name):
            if not st.button(
                t("compare.download_data"), icon=":material/cloud_download:", key=f"{key}/fetch"
            ):
                return None
            with progress_bar(t("compare.downloading")) as progress:
                download(name, progress)
            st.rerun()
        return _from_catalogue(name)
    return None
