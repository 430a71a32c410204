import gzip
from dataclasses import replace

import pytest

from augment.errors import AugmentError
from augment.lab import record, recorded, report
from augment.lab.arms import Arm
from augment.lab.comparison import Comparison
from augment.lab.experiments import EXPERIMENTS
from augment.lab.preservation import ORIGINAL, LabelMap, label_map
from augment.lab.runner import compare

SMALL = Comparison([Arm("eda")], [20], seeds=2)


def test_a_recording_reads_back_and_keeps_other_peoples_sentences_out(starter, tmp_path):
    path = tmp_path / "one.json.gz"
    record.record_comparison(replace(starter, name="sst2"), SMALL, path, [], {})
    assert recorded.read(path).records() == compare(replace(starter, name="sst2"), SMALL).records()
    stored = gzip.decompress(path.read_bytes()).decode()
    assert not any(row.text in stored for row in (*starter.train, *starter.test))


def test_recording_again_adds_what_is_missing_and_redoes_what_changed(starter, tmp_path):
    path = tmp_path / "one.json.gz"
    record.record_comparison(starter, SMALL, path, [], {})
    first = recorded.read(path).records()
    record.record_comparison(starter, SMALL, path, ["eda"], {})
    assert sorted(map(str, recorded.read(path).records())) == sorted(map(str, first))

    record.record_comparison(starter, replace(SMALL, arms=[Arm("swap")]), path, [], {})
    record.record_comparison(
        starter, replace(SMALL, arms=[Arm("eda", options={"alpha": 0.5})], seeds=1), path, [], {}
    )
    results = recorded.read(path)
    assert {arm.name: results.seeds_by_size("tfidf", arm.name)[20] for arm in results.arms} == {
        "none": [0, 1],
        "copies": [0, 1],
        "swap": [0, 1],
        "eda": [0],
    }


def test_another_format_version_is_refused(tmp_path):
    (path := tmp_path / "old.json.gz").write_bytes(gzip.compress(b'{"version": 0}'))
    with pytest.raises(AugmentError, match="old"):
        recorded.read(path)


def test_a_label_map_marks_the_variants_that_change_prediction(starter, tmp_path):
    split = replace(starter, test=starter.test[::16])
    made = label_map(
        split, Comparison([Arm("delete", 5, {"alpha": 0.5, "as_published": True})], [40], ["cnn"], 1)
    )
    predicted = {point.text: point.predicted for point in made.points if point.arm == ORIGINAL}
    variants = [point for point in made.points if point.arm != ORIGINAL]
    assert set(predicted) == {row.text for row in split.test}
    assert all(point.changed == (point.predicted != predicted[point.source]) for point in variants)
    assert made.changed[0].share.mean == sum(point.changed for point in variants) / len(variants) > 0
    (path := tmp_path / "map.json.gz").write_bytes(recorded.encode(made))
    assert recorded.read(path).points == made.points


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_experiments_ship_recorded_without_other_peoples_sentences(experiment, capsys):
    datasets = recorded.recorded_datasets(experiment)
    assert len(datasets) >= 2
    for dataset in datasets:
        one = recorded.recording(experiment, dataset)
        holds_text = isinstance(one, LabelMap) or one.test_texts is not None
        assert holds_text == dataset.startswith("starter_")
        assert {"torch", "scikit-learn"} <= set(one.environment)
    report.main([experiment])
    assert capsys.readouterr().out.count("\n") > len(datasets)
