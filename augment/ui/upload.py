"""The one upload widget: it reads a file, shows what it read, and lets the visitor correct that."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from augment.data.dataset import Dataset
from augment.data.options import ENCODINGS, FORMAT_NAMES, ReadOptions, encoding_name
from augment.data.reading import read_dataset
from augment.data.table import Note, cell_text
from augment.errors import AugmentError
from augment.ui.language import t
from augment.ui.safety import escape_markdown, show_error

PREVIEW_ROWS = 100
PREVIEW_COLUMNS = 50
_VISIBLE_ROWS = 5
_ROW_PIXELS = 35
_WARNINGS = ("file.labels_alike", "file.empty_labels")
# Another sheet or format has other columns, so choosing one forgets the chosen columns.
_COLUMN_OPTIONS = ("text_column", "label_column", "entity_column")
_AUTOMATIC = "\0automatic"


@dataclass
class Upload:
    """Kept in the session, because the uploader itself forgets its file on a change of page."""

    name: str
    data: bytes
    options: ReadOptions
    _read: tuple[ReadOptions, Dataset | AugmentError] | None = field(default=None, repr=False)

    def result(self) -> Dataset | AugmentError:
        if self._read is None or self._read[0] != self.options:
            try:
                self._read = self.options, read_dataset(self.data, self.name, self.options)
            except AugmentError as error:
                self._read = self.options, AugmentError(error.key, **error.values)
        return self._read[1]


def current_upload(key: str) -> Upload | None:
    return st.session_state.get(f"{key}/upload")


def note_text(note: Note) -> str:
    """The note in the visitor's language, as Markdown."""
    return escape_markdown(t(note.key, **note.values))


def displayable(text: str) -> str:
    """Half of an emoji, which JSON can hold, cannot be sent to a browser."""
    return text.encode(errors="replace").decode()


def file_picker(label: str, *, key: str, megabytes: int | None = None, **options: Any) -> None:
    """Streamlit's uploader, whose own words are English only, with ours drawn in their place."""
    limit = megabytes or st.get_option("server.maxUploadSize")
    box = ".st-key-" + key.replace("/", "-")
    words = {
        '[data-testid="stFileUploaderDropzone"] button p': t("upload.choose"),
        '[data-testid="stFileUploaderDropzoneInstructions"] span': t("upload.or_drop", limit=limit),
    }
    rules = (
        f'{box} {part} {{font-size: 0}} {box} {part}::before {{font-size: 0.875rem; content: "{text}"}}'
        for part, text in words.items()
    )
    st.html(f"<style>{''.join(rules)}</style>")
    st.file_uploader(label, key=key, max_upload_size=limit, **options)


def _take_file(key: str, picker: str, options: ReadOptions) -> None:
    if file := st.session_state[picker]:
        st.session_state[f"{key}/upload"] = Upload(file.name, file.getvalue(), options)


def _remove_file(key: str) -> None:
    st.session_state.pop(f"{key}/upload", None)


def _option(
    key: str,
    upload: Upload,
    name: str,
    choices: Sequence[Any],
    describe: Callable[[Any], str],
    found: str = "",
) -> None:
    """A box for one of the read options. `found` is what was worked out, for while it is left alone."""
    widget = f"{key}/{name}"

    def choose() -> None:
        choice = st.session_state[widget]
        changes: dict[str, Any] = {name: None if choice == _AUTOMATIC else choice}
        if name in ("sheet", "format", "header"):
            changes |= dict.fromkeys(_COLUMN_OPTIONS)
        upload.options = replace(upload.options, **changes)

    current = getattr(upload.options, name)
    options = list(dict.fromkeys([_AUTOMATIC, *choices, *([] if current is None else [current])]))
    automatic = t("upload.automatic_as", found=found) if found and current is None else t("upload.automatic")
    labels = {
        option: displayable(automatic if option == _AUTOMATIC else describe(option)) for option in options
    }
    st.session_state[widget] = _AUTOMATIC if current is None else current
    st.selectbox(
        t(f"upload.option_{name}"), options, format_func=labels.__getitem__, key=widget, on_change=choose
    )


def _column_options(key: str, upload: Upload, dataset: Dataset | None, with_labels: bool) -> None:
    def describe(column: str) -> str:
        return column or t("upload.no_column")

    columns = dataset.table.columns if dataset else ()
    if dataset and not dataset.origin.has_header:
        # These names follow from the choice itself, so a column is chosen by its position.
        columns = tuple(str(position) for position in range(1, len(columns) + 1))
    _option(key, upload, "text_column", columns, describe, dataset.text_column if dataset else "")
    if with_labels:
        found = describe(dataset.label_column or "") if dataset else ""
        _option(key, upload, "label_column", [*columns, ""], describe, found)


def _other_options(key: str, upload: Upload, dataset: Dataset | None) -> None:
    def yes_or_no(choice: bool) -> str:
        return t("upload.yes" if choice else "upload.no")

    origin = dataset.origin if dataset else None
    if origin and origin.format == "xlsx":
        _option(key, upload, "sheet", origin.sheets, str, origin.sheet or "")
    else:
        _option(
            key,
            upload,
            "encoding",
            ENCODINGS,
            encoding_name,
            encoding_name(origin.encoding if origin else None),
        )
    with st.popover(t("upload.more"), width="content"):
        name_of = FORMAT_NAMES.__getitem__
        _option(key, upload, "format", list(FORMAT_NAMES), name_of, name_of(origin.format) if origin else "")
        _option(
            key, upload, "header", [True, False], yes_or_no, yes_or_no(origin.has_header) if origin else ""
        )
        _option(key, upload, "quotes", [True, False], yes_or_no)
        if upload.options.sheet is not None and origin is None:
            _option(key, upload, "sheet", (), str)
        columns = dataset.table.columns if dataset else ()
        _option(key, upload, "entity_column", [*columns, ""], lambda name: name or t("upload.no_column"))


def _describe(dataset: Dataset) -> None:
    st.caption(" ".join(map(note_text, dataset.description)))
    for note in dataset.notes:
        if note.key in _WARNINGS:
            st.warning(note_text(note), icon=":material/warning:")
        else:
            st.caption(f":material/info: {note_text(note)}")


def show_rows(dataset: Dataset) -> None:
    rows = dataset.table.rows[:PREVIEW_ROWS]
    names = dataset.table.columns[:PREVIEW_COLUMNS]
    st.dataframe(
        {str(place): [displayable(cell_text(row[place])) for row in rows] for place in range(len(names))},
        column_config={
            str(place): st.column_config.TextColumn(displayable(name)) for place, name in enumerate(names)
        },
        hide_index=True,
        height=_ROW_PIXELS * (min(len(rows), _VISIBLE_ROWS) + 1) + 3,
        alt=t("upload.preview_alt"),
    )


def upload_dataset(
    key: str, *, label: str | None = None, with_labels: bool = True, options: ReadOptions | None = None
) -> Dataset | None:
    """The visitor's file, or None while there is no readable one. It is first read with `options`."""
    upload = current_upload(key)
    if upload is None:
        picker = f"{key}/picker"
        plain = ReadOptions() if with_labels else ReadOptions(label_column="", entity_column="")
        file_picker(
            label or t("upload.label"),
            key=picker,
            help=t("upload.formats"),
            on_change=_take_file,
            args=(key, picker, options or plain),
        )
        return None

    with st.spinner(t("upload.reading")):
        result = upload.result()
    dataset = result if isinstance(result, Dataset) else None
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":material/description: **{escape_markdown(upload.name)}**", width="content")
        st.button(
            t("upload.remove"),
            icon=":material/close:",
            key=f"{key}/remove",
            on_click=_remove_file,
            args=(key,),
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _column_options(key, upload, dataset, with_labels)
        _other_options(key, upload, dataset)
    if dataset:
        _describe(dataset)
        show_rows(dataset)
    elif isinstance(result, AugmentError):
        show_error(result)
    return dataset
