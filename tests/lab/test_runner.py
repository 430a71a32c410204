from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from augment.augmenter import Augmenter
from augment.data.catalogue import load
from augment.errors import AugmentError, ModelUnavailableError
from augment.lab.analysis import Analysis
from augment.lab.arms import Arm, paper_settings, with_controls
from augment.lab.comparison import Comparison, own_arms
from augment.lab.export import results_table
from augment.lab.extension import Extender
from augment.lab.runner import compare, run
from augment.lab.splits import split_data, with_folds
from augment.methods.teacher import Teacher
from augment.progress import silent

SMALL = Comparison([Arm("eda")], [20, 60], seeds=2)


@pytest.fixture
def watch(monkeypatch):
    """`watch(Teacher, "label")` lists the texts given to each call, which still runs for real."""

    def start(owner, name):
        calls, real = [], getattr(owner, name)

        def watched(self, texts, *arguments, **options):
            calls.append(list(texts))
            return real(self, texts, *arguments, **options)

        monkeypatch.setattr(owner, name, watched)
        return calls

    return start


def test_every_run_has_both_controls_and_repeats_itself(starter):
    records = compare(starter, SMALL).records()
    assert [(record["arm"], record["size"], record["seed"]) for record in records] == [
        (arm, size, seed) for size in (20, 60) for seed in (0, 1) for arm in ("none", "copies", "eda")
    ]
    assert records == compare(starter, SMALL).records()


def test_each_number_of_variants_gets_as_many_copies(starter):
    results = compare(starter, Comparison([Arm("swap", 2), Arm("delete", 8)], [20], seeds=1))
    added = {cell.arm: fit.added_rows for cell, fit in results.fits.items()}
    assert (added["none"], added["copies"], added["copies n=8"]) == (0, 40, 160)
    assert [arm.name for arm in with_controls([Arm("none"), Arm("copies")])] == ["none", "copies"]


def test_the_papers_settings_follow_the_size():
    assert [paper_settings(rows) for rows in (500, 2_000, 5_000)] == [(0.05, 16), (0.05, 8), (0.1, 4)]
    assert Arm("eda", None).settings(2_000) == (8, {"alpha": 0.05})


def test_each_row_is_augmented_once(starter, watch):
    calls = watch(Augmenter, "augment")
    compare(starter, replace(SMALL, arms=[Arm("eda", 2, name="eda few"), Arm("eda", 4)]))
    augmented = [text for call in calls for text in call]
    assert sorted(augmented) == sorted({row.text for order in SMALL.orders(starter) for row in order[:60]})


def test_a_variant_keeps_its_sources_label_and_fold(starter):
    arm, sample = Arm("swap"), with_folds(starter.train[:30], 3)
    added = Extender([arm], starter.classes, [], {}).new_rows(arm, sample, 30, 0, silent)
    source_of = {tuple(sorted(row.text.lower().replace(" ", ""))): row for row in sample}
    pairs = [(row, source_of.get(tuple(sorted(row.text.lower().replace(" ", ""))))) for row in added]
    assert sum(source is not None for _, source in pairs) > 60
    assert all((row.label, row.fold) == (source.label, source.fold) for row, source in pairs if source)


def test_a_networks_validation_rows_are_set_aside_before_augmenting(starter, watch):
    calls = watch(Augmenter, "augment")
    comparison = Comparison([Arm("swap")], [16], ["cnn"], seeds=1)
    compare(replace(starter, test=starter.test[:5]), comparison)
    sample = with_folds(comparison.orders(starter)[0][:16], 4)
    assert calls == [[row.text for row in sample if row.fold != 0]]
    assert len(calls[0]) == 12


def test_teachers_and_fine_tuning_see_their_own_sample_and_no_test_row(starter, watch):
    split = replace(starter, train=starter.train[:30])
    comparison = Comparison([Arm("guided", 1), Arm("finetuned", 1), Arm("unlabelled", 1)], [6], seeds=2)
    fitted, taught = watch(Augmenter, "fit"), watch(Teacher, "__init__")
    others = watch(Augmenter, "augment"), watch(Teacher, "probabilities")
    compare(split, comparison)

    first, second = ([row.text for row in order[:6]] for order in comparison.orders(split))
    assert first != second
    assert fitted == [first, first, second, second]
    assert {tuple(texts) for texts in taught} == {tuple(first), tuple(second)}
    seen = {text for calls in (fitted, taught, *others) for call in calls for text in call}
    assert seen >= {row.text for row in split.train}
    assert not seen & {row.text for row in split.test}


def test_unlabelled_rows_own_labels_stay_hidden(starter):
    split = replace(starter, train=starter.train[:60])
    comparison = Comparison([Arm("unlabelled")], [20], seeds=1)
    hidden = [row.text for row in split.train]
    from_pool, from_file = compare(split, comparison), compare(split, comparison, unlabelled=hidden)
    assert from_pool.records() == from_file.records()
    assert [fit.added_rows for fit in from_pool.fits.values()] == [0, 80, 40]


def test_a_file_of_unlabelled_text_cannot_bring_test_rows_in(starter, watch):
    labelled = watch(Teacher, "label")
    texts = [starter.test[0].text.upper(), "A fresh sentence.", "a fresh  sentence.", ""]
    compare(starter, Comparison([Arm("unlabelled")], [10], seeds=1), unlabelled=texts)
    assert labelled == [["a fresh  sentence."]]


@pytest.mark.parametrize("name", ["starter_en", "starter_ja"])
def test_copies_gain_at_most_a_point_on_the_default_classifier(name):
    none, copies = Analysis(compare(load(name), Comparison([], [300]))).points()
    assert copies.score.mean - none.score.mean <= 0.01


def test_reviewed_rows_are_tested_unless_they_were_learnt_from_test_rows(labelled):
    data = labelled(good=20, bad=20)
    data = replace(
        data, variants=[[f"{text} again"] for text in data.texts], variant_methods=frozenset({"eda"})
    )
    split = split_data(data)
    results = compare(split, Comparison(own_arms(split), [10], seeds=1))
    assert {cell.arm: fit.added_rows for cell, fit in results.fits.items()}["reviewed"] == 10

    leaky = split_data(replace(data, variant_methods=frozenset({"eda", "guided"})))
    assert own_arms(leaky) == [Arm("guided")]
    with pytest.raises(AugmentError, match="guided"):
        compare(leaky, Comparison([Arm("reviewed")], [10]))


def test_a_stopped_run_can_be_read_and_resumed(starter):
    *_, partial = islice(run(starter, SMALL), 8)
    assert [(gain.size, gain.seeds) for gain in Analysis(partial).gains()] == [(20, 2)]
    assert [verdict.seeds for verdict in Analysis(partial).verdicts()] == [2]
    resumed = list(run(starter, SMALL, done=partial.fits))
    assert len(resumed) == 4
    assert resumed[-1].records() == compare(starter, SMALL).records()


def test_progress_rises_to_one(starter):
    shares = []
    compare(starter, SMALL, progress=shares.append)
    assert (np.diff(shares) > -1e-9).all()
    assert (shares[0], shares[-1]) == (0, 1)


def test_an_arm_without_its_model_is_left_out_when_asked(starter, tmp_path):
    comparison = Comparison([Arm("mlm", options={"model": str(tmp_path)}), Arm("eda")], [20], seeds=2)
    results = compare(starter, comparison, skip_missing=True)
    assert list(results.missing) == ["mlm"]
    assert [verdict.arm.name for verdict in Analysis(results).verdicts()] == ["eda"]
    with pytest.raises(ModelUnavailableError):
        compare(starter, comparison)


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"sizes": [10, 500]}, "lab.size_beyond_data"),
        ({"sizes": [5]}, "lab.one_class_sample"),
        ({"sizes": [0]}, "lab.size_too_small"),
        ({"sizes": []}, "lab.size_too_small"),
        ({"seeds": 0}, "lab.seeds_range"),
        ({"classifiers": ["svm"]}, "lab.unknown_classifier"),
        ({"classifiers": ["tfidf C=1"]}, "lab.unknown_classifier"),
        ({"classifiers": ["tagger"]}, "lab.needs_entities"),
        ({"arms": [Arm("mention")]}, "lab.needs_entities"),
        ({"arms": [Arm("reviewed")]}, "lab.nothing_reviewed"),
        ({"arms": [Arm("unlabelled")], "sizes": [1.0]}, "lab.no_unlabelled_text"),
    ],
)
def test_a_comparison_that_cannot_run_is_refused_before_it_starts(labelled, changes, key):
    with pytest.raises(AugmentError) as refusal:
        next(run(split_data(labelled(good=95, bad=5)), replace(Comparison([], [50]), **changes)))
    assert refusal.value.key == key


def test_details_account_for_the_gain(starter):
    analysis = Analysis(compare(starter, SMALL))
    gain = analysis.gains()[-1]
    fixed, broken = analysis.changes(gain)
    net = sum(change.right - change.control_right for change in fixed + broken)
    assert fixed and broken
    assert net / (gain.seeds * len(starter.test)) == pytest.approx(gain.gain.mean)
    macro_f1 = Analysis(analysis.results, metric="macro_f1").curve(gain.arm)[-1].score.mean
    assert np.mean([score.f1 for score in analysis.class_scores(gain)]) == pytest.approx(macro_f1)


def test_the_table_names_settings_versions_and_the_model(starter):
    table = results_table(compare(starter, Comparison([Arm("mlm", 2, {"masks": 1})], [6], seeds=1)))
    last = dict(zip(table.columns, table.rows[-1], strict=True))
    assert (last["arm"], last["n"], last["options"], last["test_rows"]) == ("mlm", 2, '{"masks": 1}', 160)
    assert last["masked_lm"] == "distilbert/distilroberta-base"
    assert {"accuracy", "macro_f1", "scikit-learn", "torch"} <= set(last)
