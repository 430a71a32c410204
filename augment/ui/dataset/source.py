"""What the page works on: the visitor's files, or an example until there are some."""

from functools import cache

import streamlit as st

from augment.data.catalogue import load_labelled
from augment.data.dataset import Dataset, make_dataset
from augment.data.table import Table
from augment.ui.language import LANGUAGES, interface_language, t
from augment.ui.links import flag, linked, one_of
from augment.ui.upload import current_upload, show_rows, upload_dataset

FILE = "dataset/file"
RECIPE_READING = "dataset/recipe_reading"
# Uneven, so that balancing has something to do.
_EXAMPLE_CLASSES = {"positive": 40, "negative": 20}
_EXAMPLE_UNLABELLED_ROWS = 100


def _made_up(name: str, table: Table) -> Dataset:
    return make_dataset(name, table, range(2, len(table.rows) + 2))


@cache
def _examples(language: str) -> tuple[Dataset, Dataset]:
    """Labelled rows from the head of the starter set, and unlabelled ones from its tail."""
    starter = load_labelled(f"starter_{language}")
    room = dict(_EXAMPLE_CLASSES)
    rows: list[tuple[str, ...]] = []
    for text, label in zip(starter.texts, starter.labels, strict=True):
        if room[label]:
            room[label] -= 1
            rows.append((str(len(rows) + 1), text, label))
    unlabelled = [(text,) for text in starter.texts[-_EXAMPLE_UNLABELLED_ROWS:]]
    return (
        _made_up(f"example-{language}", Table(("id", "text", "label"), rows)),
        _made_up("", Table(("text",), unlabelled)),
    )


def choose_dataset() -> Dataset | None:
    dataset = upload_dataset(FILE, options=st.session_state.get(RECIPE_READING))
    if current_upload(FILE):
        return dataset
    with st.container(horizontal=True, vertical_alignment="center"):
        language = st.segmented_control(
            t("dataset.example"),
            list(LANGUAGES),
            format_func=lambda code: t(f"dataset.example_{code}"),
            required=True,
            label_visibility="collapsed",
            **linked("dataset/example", interface_language(), one_of(LANGUAGES), always=True),
        )
        st.caption(t("dataset.example_note"))
    example = _examples(language or "en")[0]
    show_rows(example)
    return example


def choose_unlabelled() -> Dataset | None:
    st.caption(t("dataset.unlabelled_help"))
    key = "dataset/unlabelled"
    unlabelled = upload_dataset(key, label=t("dataset.unlabelled_file"), with_labels=False)
    if current_upload(key) or current_upload(FILE):
        return unlabelled
    wanted = st.toggle(
        t("dataset.unlabelled_example", count=_EXAMPLE_UNLABELLED_ROWS), **linked("dataset/pool", False, flag)
    )
    return _examples(st.session_state["dataset/example"])[1] if wanted else None
