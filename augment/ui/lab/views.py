"""What each experiment's charts put on their axes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from augment.lab.analysis import Analysis, Gain, Point
from augment.lab.arms import COPIES, NONE, UNLABELLED, Arm
from augment.lab.classifiers import fixed_c
from augment.lab.experiments import View
from augment.lab.results import Results
from augment.lab.summary import Line, summarise
from augment.lab.wording import dataset_title
from augment.messages import message
from augment.ui.lab.charts import Axis, Mark, Series, Spec, gain_chart, line_chart, row_chart
from augment.ui.theme import BLUE, GREEN, VIOLET, method_colour

FAR_BELOW = 0.12
MASK_LOOKS = ((BLUE, "diamond"), (VIOLET, "triangle-up"), (GREEN, "cross"))
SHAPES = {
    NONE: "circle",
    COPIES: "square",
    "eda": "triangle-up",
    "mlm": "diamond",
    "guided": "cross",
    "finetuned": "triangle-left",
    "punctuation": "triangle-down",
    "synonym": "diamond",
    "insert": "cross",
    "swap": "triangle-up",
    "delete": "triangle-down",
}


def arm_series(arm: Arm, language: str) -> Series:
    """An arm's line, without the settings that a sweep puts on the axis."""
    title = Arm(arm.method, options=arm.options).title(language)
    shape = SHAPES.get(arm.method, "triangle-right")
    return Series(title, method_colour(arm.method), shape, dashed=arm.method in (COPIES, UNLABELLED))


def _series(view: View, arm: Arm, language: str) -> Series:
    if view == "masks" and not arm.is_control:
        masks = arm.options["masks"]
        return Series(message("chart.mask_count", language, count=masks), *MASK_LOOKS[masks - 1])
    if view == "alpha":
        return arm_series(Arm(arm.method), language)
    series = arm_series(arm, language)
    return series._replace(title=arm.title(language)) if view == "curve" else series


def _position(view: View, analysis: Analysis, found: Point | Gain) -> float | None:
    """None for a control that does not depend on the setting, and so runs level across the chart."""
    if view == "alpha":
        return found.arm.options.get("alpha")
    if view in ("amount", "masks"):
        return None if found.arm.method == NONE else found.arm.n
    return fixed_c(analysis.classifier) if view == "regularisation" else found.size


def analyses(results: Results, view: View, classifier: str | None, metric: str | None) -> list[Analysis]:
    names: Sequence[str | None] = results.classifiers if view == "regularisation" else [classifier]
    return [Analysis(results, name, metric) for name in names]


class Charts(NamedTuple):
    scores: Spec
    gains: Spec | None


def result_charts(
    results: Results, view: View, classifier: str | None, metric: str | None, language: str
) -> Charts:
    parts = analyses(results, view, classifier, metric)
    points = [(_position(view, part, point), point) for part in parts for point in part.points()]
    positions = sorted({position for position, _ in points if position is not None})
    scores = [
        Mark(_series(view, point.arm, language), at, point.score)
        for position, point in points
        for at in (positions or [0] if position is None else [position])
    ]
    gains = [
        Mark(_series(view, gain.arm, language), _position(view, part, gain) or 0, gain.gain)
        for part in parts
        for gain in part.gains()
    ]
    axis = Axis(
        message(f"chart.{'size' if view == 'curve' else view}", language), logarithmic=view != "alpha"
    )
    value_title = message(
        "chart.percent", language, metric=message(f"lab.metric_{parts[0].metric}", language)
    )
    title, majority = message("chart.scores_title", language), results.majority_score(parts[0].metric)
    if view != "curve" and majority and majority < min(mark.value.mean for mark in scores) - FAR_BELOW:
        # Drawing it would flatten the small differences that a sweep is about.
        title = message("chart.scores_title_majority", language, majority=majority)
        majority = None
    if len(positions) > 1 and results.classes:
        chart = line_chart(scores, axis, value_title, title, language, majority)
    else:
        rows = [
            mark._replace(
                position=f"{mark.series.title} · {mark.position:,}"
                if len(positions) > 1
                else mark.series.title
            )
            for mark in scores
        ]
        chart = row_chart(
            rows, value_title, title, language, majority, message("chart.majority_short", language)
        )
    return Charts(chart, gain_chart(gains, axis, language) if gains else None)


def line_title(line: Line, language: str) -> str:
    return dataset_title(line.dataset, language) if line.dataset else message("chart.mean", language)


def gains_across(recordings: Sequence[Results], classifier: str, language: str, size: int) -> list[Mark]:
    lines = summarise(recordings, classifier, size)
    # Without what follows a set's name, which would crowd the plot and its legend off a phone.
    return [
        Mark(arm_series(line.arm, language), re.split("[:：]", line_title(line, language))[0], line.gain)
        for line in lines
        if line.gain
    ]


def gains_across_chart(marks: Sequence[Mark], language: str) -> Spec:
    return row_chart(marks, message("chart.gain", language), message("chart.gains_title", language), language)
