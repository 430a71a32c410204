"""Class counts before and after, and the spread of each score."""

from collections.abc import Sequence

import streamlit as st

from augment.data.new_rows import NewRow
from augment.data.output import Summary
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


def class_chart(summary: Summary) -> None:
    import altair as alt

    parts = [t("dataset.originals"), t("dataset.new_rows")]
    classes = summary.before.most_common(_MOST_CLASSES)
    bars = [
        {"label": displayable(label), "part": parts[order], "order": order, "rows": rows, "place": place}
        for place, (label, before) in enumerate(classes)
        for order, rows in enumerate([before, summary.after[label] - before])
    ]
    totals = [
        {
            "label": displayable(label),
            "rows": summary.after[label],
            "text": f"{before:,} → {summary.after[label]:,}",
        }
        for label, before in classes
    ]
    axes = {
        "y": alt.Y("label:N", title=None, sort=None),
        "x": alt.X(
            "rows:Q", title=t("dataset.rows"), scale=alt.Scale(domainMax=1.25 * max(summary.after.values()))
        ),
    }
    stacked = (
        alt.Chart(alt.Data(values=bars))
        .mark_bar()
        .encode(
            color=alt.Color("part:N", title=None, scale=alt.Scale(domain=parts, range=[GREY, BLUE])).legend(
                orient="top"
            ),
            order="order:O",
            tooltip=[alt.Tooltip("part:N", title=" "), alt.Tooltip("rows:Q", title=t("dataset.rows"))],
            **axes,
        )
    )
    counts = (
        alt.Chart(alt.Data(values=totals))
        .mark_text(align="left", dx=5, color=GREY)
        .encode(text="text:N", **axes)
    )
    title = t("dataset.classes" if len(summary.before) <= _MOST_CLASSES else "dataset.largest_classes")
    st.markdown(f"**{title}**")
    st.altair_chart(stacked + counts, height=max(_HEIGHT, 100 + 24 * len(classes)), alt=title)


def score_chart(rows: Sequence[NewRow], names: Sequence[str], key: str) -> None:
    import altair as alt
    import numpy as np

    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{t('dataset.spread')}**", width="content")
        name = names[0]
        if len(names) > 1:
            titles = {name: score_title(name) for name in names}
            name = st.pills(
                t("dataset.spread"),
                names,
                default=name,
                required=True,
                format_func=titles.__getitem__,
                label_visibility="collapsed",
                key=key,
            )
    values = [row.scores[name] for row in rows if name in row.scores]
    # A rare, very fluent row would squeeze all the others into one bar.
    top = 2.0 if name == "fluency" else 1.0
    counts, edges = np.histogram(np.clip(values, 0, top), _BINS, (0, top))
    bars = [
        {"from": round(edges[index], 2), "to": round(edges[index + 1], 2), "rows": int(count)}
        for index, count in enumerate(counts)
    ]
    chart = (
        alt.Chart(alt.Data(values=bars))
        .mark_bar(color=BLUE)
        .encode(
            x=alt.X("from:Q", bin="binned", title=score_title(name)),
            x2="to:Q",
            y=alt.Y("rows:Q", title=t("dataset.rows")),
            tooltip=[alt.Tooltip("rows:Q", title=t("dataset.rows"))],
        )
    )
    st.altair_chart(chart, height=_HEIGHT, alt=t("dataset.spread"))
