"""Class counts before and after, and the spread of each score.

They are drawn again after every decision in the review, so they are plain Vega-Lite: Altair's
checks would take longer than all the rest.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from augment.data.new_rows import NewRow
from augment.data.output import Summary
from augment.data.recipe import MAX_THRESHOLDS
from augment.data.unlabelled import CONFIDENCE
from augment.ui.language import t
from augment.ui.theme import BLUE, GREY
from augment.ui.upload import displayable

_MOST_CLASSES = 30
_BINS = 20
_HEIGHT = 190


def score_title(name: str) -> str:
    return t("dataset.confidence") if name == CONFIDENCE else t(f"score.{name}")


def score_help(name: str) -> str:
    return t("dataset.confidence_help") if name == CONFIDENCE else t(f"score.{name}_help")


def _rows_channel(**more: Any) -> dict[str, Any]:
    return {"field": "rows", "type": "quantitative", "title": t("dataset.rows"), **more}


def class_chart(summary: Summary) -> None:
    parts = [t("dataset.originals"), t("dataset.new_rows")]
    classes = summary.before.most_common(_MOST_CLASSES)
    bars = [
        {
            "label": displayable(label),
            "part": parts[order],
            "order": order,
            "rows": rows,
            "after": summary.after[label],
            "text": f"{before:,} → {summary.after[label]:,}" if order else "",
        }
        for label, before in classes
        for order, rows in enumerate([before, summary.after[label] - before])
    ]
    colour = {"field": "part", "title": None, "scale": {"domain": parts, "range": [GREY, BLUE]}}
    stacked = {
        "x": _rows_channel(scale={"domainMax": 1.25 * max(summary.after.values())}, axis={"tickMinStep": 1}),
        "color": colour | {"legend": {"orient": "top"}},
        "order": {"field": "order"},
        "tooltip": _rows_channel(),
    }
    counts = {"x": _rows_channel(field="after"), "text": {"field": "text"}}
    spec = {
        "encoding": {"y": {"field": "label", "type": "nominal", "title": None, "sort": None}},
        "layer": [
            {"mark": "bar", "encoding": stacked},
            {
                "mark": {"type": "text", "align": "left", "dx": 5, "color": GREY, "fontSize": 13},
                "encoding": counts,
            },
        ],
    }
    title = t("dataset.classes" if len(summary.before) <= _MOST_CLASSES else "dataset.largest_classes")
    st.markdown(f"**{title}**")
    st.vega_lite_chart(bars, spec, height=max(_HEIGHT, 110 + 24 * len(classes)), alt=title)


def score_chart(rows: Sequence[NewRow], names: Sequence[str], key: str) -> None:
    title, name = t("dataset.spread"), names[0]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{title}**", width="content")
        if len(names) > 1:
            titles = {name: score_title(name) for name in names}
            name = st.pills(
                title,
                names,
                default=name,
                required=True,
                format_func=titles.__getitem__,
                label_visibility="collapsed",
                key=key,
            )
    # A rare, very fluent row goes in the last bar, or it would squeeze all the others into one.
    top = MAX_THRESHOLDS.get(name, 1.0)
    counts, edges = np.histogram(
        [min(row.scores[name], top) for row in rows if name in row.scores], _BINS, (0, top)
    )
    encoding = {
        "x": {"field": "from", "type": "quantitative", "bin": "binned", "title": score_title(name)},
        "x2": {"field": "to"},
        "y": _rows_channel(axis={"tickMinStep": 1}),
        "tooltip": _rows_channel(),
    }
    spec = {"mark": {"type": "bar", "color": BLUE}, "encoding": encoding}
    st.vega_lite_chart({"from": edges[:-1], "to": edges[1:], "rows": counts}, spec, height=_HEIGHT, alt=title)
