import json
from itertools import islice

import altair as alt
import pytest

from augment.data.catalogue import load
from augment.lab.analysis import Analysis
from augment.lab.arms import Arm
from augment.lab.comparison import Comparison
from augment.lab.experiments import EXPERIMENTS
from augment.lab.preservation import LabelMap
from augment.lab.recorded import recorded_datasets, recorded_results, recording
from augment.lab.runner import run
from augment.lab.splits import split_data
from augment.ui.lab.map_panel import changed_chart, map_chart
from augment.ui.lab.views import gains_across, gains_across_chart, result_charts


def drawn_rows(spec):
    """Checks the spec against the Vega-Lite schema, which the pages skip."""
    (alt.LayerChart if "layer" in spec else alt.Chart).validate(spec)
    json.dumps(spec, allow_nan=False)
    return spec["datasets"]["rows"]


@pytest.mark.parametrize("experiment", list(filter(recorded_datasets, EXPERIMENTS)))
def test_each_recording_draws_all_its_results(experiment):
    one = recording(experiment, recorded_datasets(experiment)[0])
    if isinstance(one, LabelMap):
        assert all(row["text"] for row in drawn_rows(map_chart(one, "eda", "ja")))
        assert len(drawn_rows(changed_chart(one, "ja"))) == len(one.arms)
        return
    tested = next(cell.classifier for cell in one.fits if not one.arm(cell.arm).is_control)
    charts = result_charts(one, EXPERIMENTS[experiment].view, tested, None, "ja")
    analysis = Analysis(one, tested)
    assert {round(100 * point.score.mean, 2) for point in analysis.points()} <= {
        row["mean"] for row in drawn_rows(charts.scores)
    }
    assert {round(100 * gain.gain.mean, 2) for gain in analysis.gains()} <= {
        row["mean"] for row in drawn_rows(charts.gains)
    }


@pytest.mark.parametrize("view", ["curve", "alpha", "amount"])
def test_a_run_can_be_drawn_from_its_first_fit(view):
    comparison = Comparison([Arm("swap", 4, {"alpha": 0.1})], [10, 20], seeds=1)
    for results in islice(run(split_data(load("starter_en")), comparison), 0, 4, 3):
        assert drawn_rows(result_charts(results, view, None, None, "en").scores)


def test_the_papers_sets_end_with_their_mean():
    rows = drawn_rows(gains_across_chart(gains_across(recorded_results("table"), "cnn", "en", 500), "en"))
    *sets, mean = [row for row in rows if row["series"] == rows[0]["series"]]
    assert (len(sets), mean["position"]) == (5, "Mean")
    assert mean["mean"] == pytest.approx(sum(row["mean"] for row in sets) / 5, abs=0.01)
