"""An experiment that was recorded on several data sets, read across all of them."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from augment.lab.analysis import Analysis
from augment.lab.arms import Arm
from augment.lab.results import Results
from augment.lab.statistics import Interval, mean_of


class Line(NamedTuple):
    dataset: str | None
    """None for the mean over the data sets."""
    arm: Arm
    score: float
    gain: Interval | None
    """Over the better control. None for a control."""


def settings_tested(recordings: Sequence[Results]) -> list[tuple[str, int]]:
    """The classifiers and sizes at which some method was tested."""
    cells = (cell for results in recordings for cell in results.fits if not results.arm(cell.arm).is_control)
    return sorted({(cell.classifier, cell.size) for cell in cells}, key=lambda setting: setting[::-1])


def summarise(recordings: Sequence[Results], classifier: str, size: int) -> list[Line]:
    """Each arm on each data set, and then the mean of each arm that all those sets have."""
    lines = []
    for results in recordings:
        analysis = Analysis(results, classifier)
        gains = {gain.arm.name: gain.gain for gain in analysis.gains() if gain.size == size}
        lines += [
            Line(results.dataset, point.arm, point.score.mean, gains.get(point.arm.name))
            for point in analysis.points()
            if point.size == size
        ]
    datasets = {line.dataset for line in lines}
    for name in dict.fromkeys(line.arm.name for line in lines):
        own = [line for line in lines if line.arm.name == name]
        if len(own) == len(datasets) > 1:
            intervals = [line.gain for line in own if line.gain]
            mean = fmean(line.score for line in own)
            lines.append(Line(None, own[0].arm, mean, mean_of(intervals) if intervals else None))
    return lines
