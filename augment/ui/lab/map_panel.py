"""Originals and their variants on a map of the network's last layer, and how many change label."""

from functools import partial

import altair as alt
import streamlit as st

from augment.lab.export import map_table
from augment.lab.preservation import ORIGINAL, LabelMap
from augment.messages import message
from augment.ui.lab.charts import LEGEND, Mark, Spec, finished, row_chart, show_chart
from augment.ui.lab.memo import derived
from augment.ui.lab.results_panel import show_download
from augment.ui.lab.views import arm_series
from augment.ui.language import interface_language, t

KINDS = {"original": ("circle", 190), "kept": ("triangle-up", 40), "changed": ("cross", 110)}


def map_chart(label_map: LabelMap, arm: str, language: str) -> Spec:
    kinds = [message(f"chart.kind_{kind}", language) for kind in KINDS]
    rows = [
        point._asdict() | {"kind": kinds[0 if point.arm == ORIGINAL else 1 + point.changed]}
        for point in label_map.points
        if point.arm in (ORIGINAL, arm)
    ]
    shapes, sizes = zip(*KINDS.values(), strict=True)
    family = alt.selection_point(fields=["source"], on="pointerover", clear="pointerout")
    tips = [
        alt.Tooltip(f"{name}:N", title=message(f"chart.{name}", language))
        for name in ("text", "source", "label", "predicted")
    ]
    chart = (
        alt.Chart()
        .mark_point(filled=True)
        .encode(
            alt.X("x:Q", axis=None),
            alt.Y("y:Q", axis=None),
            alt.Color(
                "label:N",
                legend=alt.Legend(title=None, orient="top", columns=3),
                scale=alt.Scale(range="category"),
            ),
            alt.Shape("kind:N", scale=alt.Scale(domain=kinds, range=shapes), legend=LEGEND),
            alt.Size("kind:N", scale=alt.Scale(domain=kinds, range=sizes), legend=LEGEND),
            opacity=alt.when(family).then(alt.value(0.75)).otherwise(alt.value(0.12)),
            tooltip=tips,
        )
        .add_params(family)
    )
    return finished(chart, rows, message("chart.map_title", language), 500)


def changed_chart(label_map: LabelMap, language: str) -> Spec:
    series = {arm.name: arm_series(arm, language) for arm in label_map.arms}
    marks = [Mark(series[name], series[name].title, share) for name, _, share in label_map.changed]
    return row_chart(
        marks, message("chart.changed", language), message("chart.changed_title", language), language
    )


def show_map(label_map: LabelMap, key: str) -> None:
    language = interface_language()
    titles = {arm.name: arm.title(language) for arm in label_map.arms}
    arm = st.pills(
        t("experiment.variants_by"),
        list(titles),
        default=next(iter(titles)),
        required=True,
        format_func=titles.__getitem__,
        key=f"{key}/arm",
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        show_chart(derived(label_map, map_chart, arm, language))
    with right:
        if label_map.changed:
            show_chart(derived(label_map, changed_chart, language))
        st.caption(
            t(
                "experiment.map_help",
                rows=label_map.training_rows,
                judged=label_map.judged_rows,
                accuracy=label_map.accuracy,
            )
        )
    show_download(partial(map_table, label_map), label_map.environment, key)
