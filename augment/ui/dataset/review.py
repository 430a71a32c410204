"""The table in which the visitor keeps, drops or corrects each new row."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import streamlit as st

from augment.data.new_rows import NewRow
from augment.data.provenance import TEACHER
from augment.data.review import Review
from augment.errors import AugmentError
from augment.ui.dataset.charts import score_help, score_title
from augment.ui.dataset.running import Result
from augment.ui.language import t
from augment.ui.safety import show_error
from augment.ui.upload import displayable

PAGE_ROWS = 100
# Bytes of UTF-8 are a fair measure of width in both languages.
_ONE_LINE_BYTES = 90
_TWO_LINE_PIXELS = 58
_ALL = "all"
_REFUSAL = "dataset/refusal"
_RESETS = "dataset/table_resets"


def _method_title(name: str) -> str:
    return t("dataset.teacher") if name == TEACHER else t(f"method.{name}")


def _changes(row: NewRow, source: str) -> str:
    def change(old: str, new: str) -> str:
        return f"{old} → {new}" if old and new else f"+ {new}" if new else f"− {old}"

    pairs = ((source[edit.start : edit.end].strip(), edit.replacement.strip()) for edit in row.edits)
    return "  /  ".join(change(old, new) for old, new in pairs if old or new)


def _line(review: Review, index: int, scores: Sequence[str]) -> dict[str, Any]:
    made, row, dataset = review.rows[index], review.current(index), review.dataset
    source = "" if made.label else dataset.texts[made.source]
    return {
        "keep": index not in review.dropped,
        "text": displayable(row.text),
        "change": t("dataset.corrected")
        if index in review.corrected
        else displayable(_changes(made, source)),
        "label": displayable(row.label or dataset.labels[row.source]),
        **{f"score {name}": row.scores.get(name) for name in scores},
        "method": _method_title(made.method),
        "source": displayable(source),
    }


def _start_table_afresh() -> None:
    """The table holds on to the visitor's edits, and would lay them over a change made from outside."""
    st.session_state[_RESETS] = st.session_state.get(_RESETS, 0) + 1


def _take_edits(review: Review, shown: Sequence[int], key: str) -> None:
    for position, cells in st.session_state[key]["edited_rows"].items():
        index = shown[int(position)]
        if "keep" in cells:
            review.keep(index, bool(cells["keep"]))
        try:
            if cells.keys() & {"text", "label"}:
                review.correct(index, cells["text"] or "" if "text" in cells else None, cells.get("label"))
        except AugmentError as error:
            st.session_state[_REFUSAL] = AugmentError(error.key, **error.values)
            _start_table_afresh()


def _keep_all(review: Review, indices: Sequence[int], keep: bool) -> None:
    for index in indices:
        review.keep(index, keep)
    _start_table_afresh()


def _tools(result: Result) -> list[int]:
    """Draws the filter and the bulk actions. Returns the rows that pass the filter, most doubtful first."""
    review = result.review
    methods = [*result.run.recipe.methods, *([TEACHER] if result.run.unlabelled else [])]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = _ALL
        if len(methods) > 1:
            titles = {_ALL: t("dataset.all_methods"), **{name: _method_title(name) for name in methods}}
            method = st.selectbox(
                t("dataset.show"),
                titles,
                format_func=titles.__getitem__,
                key=f"{result.name}/method",
                width=200,
            )
        order = [index for index in review.order if method in (_ALL, review.rows[index].method)]
        percent = st.number_input(
            t("dataset.doubtful_share"), 1, 100, 10, 5, key=f"{result.name}/share", width=200
        )
        worst = order[: ceil(len(order) * percent / 100)]
        st.button(t("dataset.drop_these", count=len(worst)), on_click=_keep_all, args=(review, worst, False))
        st.button(
            t("dataset.keep_all"), disabled=not review.dropped, on_click=_keep_all, args=(review, order, True)
        )
    return order


def _columns(result: Result, shown: Sequence[int]) -> dict[str, Any]:
    config = st.column_config
    review = result.review
    label: Any = config.TextColumn(t("dataset.label"), disabled=True) if review.dataset.label_column else None
    if any(review.rows[index].label for index in shown):
        classes = list(map(displayable, review.dataset.class_sizes))
        label = config.SelectboxColumn(t("dataset.label"), options=classes, required=True)
    return {
        "keep": config.CheckboxColumn(t("dataset.keep"), width=80),
        "text": config.TextColumn(t("dataset.new_text"), width=460),
        "change": config.TextColumn(t("dataset.change"), width=200, disabled=True),
        "label": label,
        **{
            f"score {name}": config.NumberColumn(
                score_title(name), help=score_help(name), format="%.2f", disabled=True
            )
            for name in result.run.score_names
        },
        "method": config.TextColumn(t("dataset.method"), disabled=True),
        "source": config.TextColumn(t("dataset.original"), width="large", disabled=True),
    }


def review_table(result: Result) -> None:
    import pandas as pd

    only_changed = result.run.score_names == ["changed"]
    st.caption(t("dataset.review_help") + (" " + t("dataset.score_hint") if only_changed else ""))
    order = _tools(result)
    refusal, table = st.container(), st.container()
    if error := st.session_state.pop(_REFUSAL, None):
        with refusal:
            show_error(error)
    pages = ceil(len(order) / PAGE_ROWS)
    page = st.pagination(pages, key=f"{result.name}/page/{len(order)}") if pages > 1 else 1
    shown = order[(page - 1) * PAGE_ROWS : page * PAGE_ROWS]
    if not shown:
        return
    key = f"{result.name}/table/{hash(tuple(shown))}/{st.session_state.get(_RESETS, 0)}"
    lines = [_line(result.review, index, result.run.score_names) for index in shown]
    wraps = any(len(line["text"].encode()) > _ONE_LINE_BYTES for line in lines)
    table.data_editor(
        pd.DataFrame(lines),
        row_height=_TWO_LINE_PIXELS if wraps else None,
        height=_TWO_LINE_PIXELS * 9 if wraps and len(lines) > 8 else "auto",
        column_config=_columns(result, shown),
        hide_index=True,
        placeholder="",
        key=key,
        on_change=_take_edits,
        args=(result.review, shown, key),
        alt=t("dataset.review_alt"),
    )
