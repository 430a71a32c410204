"""Estimates with their intervals, drawn with Altair. Every series has a shape as well as a colour."""

from collections.abc import Sequence
from copy import deepcopy
from math import isfinite
from typing import Any, NamedTuple

import altair as alt
import streamlit as st

from augment.lab.statistics import Interval
from augment.messages import message
from augment.ui.theme import GREY

HEIGHT = 430
LEGEND = alt.Legend(
    title=None, orient="bottom", columns=alt.ExprRef("width < 360 ? 1 : 2"), labelLimit=300, symbolOpacity=1
)

Spec = dict[str, Any]


class Series(NamedTuple):
    title: str
    colour: str
    shape: str = "circle"
    dashed: bool = False


class Mark(NamedTuple):
    series: Series
    position: float | str
    value: Interval


class Axis(NamedTuple):
    title: str
    logarithmic: bool = False


def show_chart(spec: Spec) -> None:
    st.vega_lite_chart(spec=deepcopy(spec), width="stretch", alt=spec["title"]["text"])


def finished(chart: Any, rows: list[dict[str, Any]], title: str, height: int = HEIGHT) -> Spec:
    # Altair copies a chart's data at every step and validates at length. The tests validate instead.
    spec = chart.properties(data=alt.NamedData("rows"), height=height).to_dict(validate=False)
    spec.setdefault("datasets", {})["rows"] = rows
    return spec | {"title": {"text": title, "anchor": "start", "fontSize": 14}}


def _rows(marks: Sequence[Mark], language: str) -> list[dict[str, Any]]:
    rows = []
    for series, position, value in marks:
        mean, low, high = (round(100 * (end if isfinite(end) else value.mean), 2) for end in value)
        span = message("verdict.span", language, low=f"{low:.1f}", high=f"{high:.1f}")
        rows.append(
            {"series": series.title, "position": position, "mean": mean, "low": low, "high": high}
            | {"span": span if isfinite(value.low) else message("verdict.no_interval", language)}
        )
    return rows


def _plot(
    marks: Sequence[Mark], value_title: str, position_title: str, language: str
) -> tuple[alt.Chart, dict]:
    """A chart with tooltips, and the channels that tell the series apart."""
    titles, colours, shapes, _ = zip(*dict.fromkeys(mark.series for mark in marks), strict=True)
    tooltip = [
        alt.Tooltip("series:N", title=message("chart.arm", language)),
        alt.Tooltip("position:N", title=position_title),
        alt.Tooltip("mean:Q", title=value_title, format=".1f"),
        alt.Tooltip("span:N", title=message("chart.interval", language)),
    ]
    return alt.Chart().encode(tooltip=tooltip), {
        "color": alt.Color("series:N", scale=alt.Scale(domain=titles, range=colours), legend=LEGEND),
        "shape": alt.Shape("series:N", scale=alt.Scale(domain=titles, range=shapes), legend=LEGEND),
    }


def _dots(plot: alt.Chart, looks: dict, **position: Any) -> alt.Chart:
    return plot.mark_point(filled=True, size=80, opacity=1).encode(**position, **looks)


def _reference(value: float, channel: str, label: str = "") -> list[alt.Chart]:
    plot = alt.Chart({"values": [{"mean": 100 * value, "label": label}]}).encode(**{channel: "mean:Q"})
    rule = plot.mark_rule(color=GREY, strokeDash=[2, 3] if label else [], strokeWidth=1.5)
    if not label:
        return [rule]
    place = (
        {"x": "width", "align": "right", "dy": -8}
        if channel == "y"
        else {"y": 0, "align": "left", "dx": 4, "dy": 4}
    )
    return [rule, plot.mark_text(color=GREY, **place).encode(text="label:N")]  # type: ignore[arg-type]


def line_chart(
    marks: Sequence[Mark],
    axis: Axis,
    value_title: str,
    title: str,
    language: str,
    majority: float | None = None,
) -> Spec:
    """Scores along a numeric axis, each series with a band."""
    plot, looks = _plot(marks, value_title, axis.title, language)
    scale = alt.Scale(nice=False, padding=16, **({"type": "log"} if axis.logarithmic else {"zero": False}))
    ticks = alt.Axis(
        values=sorted({float(mark.position) for mark in marks}), format=",~r", grid=False, labelOverlap=True
    )
    x = alt.X("position:Q", title=axis.title, scale=scale, axis=ticks)
    y = alt.Y("mean:Q", title=value_title, scale=alt.Scale(zero=False))
    dashed = alt.FieldOneOfPredicate(
        field="series", oneOf=list({mark.series.title for mark in marks if mark.series.dashed})
    )
    dashes = alt.when(dashed).then(alt.value([6, 4])).otherwise(alt.value([1, 0]))
    layers = [
        plot.mark_area(opacity=0.07).encode(
            x, y=alt.Y("low:Q", title=value_title), y2="high:Q", color=looks["color"], tooltip=alt.value(None)
        ),
        *([] if majority is None else _reference(majority, "y", message("chart.majority_short", language))),
        plot.mark_line().encode(x, y, color=looks["color"], strokeDash=dashes, tooltip=alt.value(None)),
        _dots(plot, looks, x=x, y=y),
    ]
    return finished(alt.layer(*layers), _rows(marks, language), title)


def gain_chart(marks: Sequence[Mark], axis: Axis, language: str) -> Spec:
    """Paired differences side by side at each setting. A whisker clear of zero is a clear result."""
    value_title = message("chart.gain", language)
    plot, looks = _plot(marks, value_title, axis.title, language)
    order = list(dict.fromkeys(mark.series.title for mark in marks))
    position = {
        "x": alt.X(
            "position:O",
            title=axis.title,
            axis=alt.Axis(labelAngle=0, format=",~r"),
            scale=alt.Scale(paddingInner=0.4),
        ),
        "xOffset": alt.XOffset("series:N", sort=order),
    }
    whiskers = plot.mark_rule(strokeWidth=2).encode(
        **position, y=alt.Y("low:Q", title=value_title), y2="high:Q", color=looks["color"]
    )
    dots = _dots(plot, looks, **position, y=alt.Y("mean:Q", title=value_title))
    return finished(
        alt.layer(*_reference(0, "y"), whiskers, dots),
        _rows(marks, language),
        message("chart.gains_title", language),
    )


def row_chart(
    marks: Sequence[Mark],
    value_title: str,
    title: str,
    language: str,
    line: float | None = 0.0,
    line_label: str = "",
) -> Spec:
    """One row per named thing, such as an arm or a data set, against a reference line."""
    plot, looks = _plot(marks, value_title, " ", language)
    rows, series = (
        list(dict.fromkeys(names))
        for names in zip(*((m.position, m.series.title) for m in marks), strict=True)
    )
    position: dict[str, Any] = {
        "y": alt.Y(
            "position:N",
            title=None,
            sort=rows,
            axis=alt.Axis(labelLimit=200),
            scale=alt.Scale(paddingInner=0.35),
        )
    }
    if len(marks) > len(rows):
        position["yOffset"] = alt.YOffset("series:N", sort=series)
    elif rows == series:
        looks = {name: channel.legend(None) for name, channel in looks.items()}
    scale = alt.Scale(zero=False)
    whiskers = plot.mark_rule(strokeWidth=2).encode(
        **position, x=alt.X("low:Q", title=value_title, scale=scale), x2="high:Q", color=looks["color"]
    )
    dots = _dots(plot, looks, **position, x=alt.X("mean:Q", title=value_title))
    reference = [] if line is None else _reference(line, "x", line_label)
    return finished(
        alt.layer(*reference, whiskers, dots),
        _rows(marks, language),
        title,
        150 + 22 * len(rows) + 10 * len(marks),
    )
