from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from augment.data.catalogue import load
from augment.data.labelled import TaggedData
from augment.lab.analysis import Analysis
from augment.lab.arms import Arm
from augment.lab.classifiers import TEXT_CLASSIFIERS, make_classifier
from augment.lab.classifiers.linear import tuned_regression
from augment.lab.classifiers.training import training_batches
from augment.lab.comparison import Comparison
from augment.lab.runner import compare
from augment.lab.splits import Row, split_data, with_folds
from augment.progress import silent
from augment.text import words
from augment.text.candidate import Entity
from augment.text.terms import terms


def trained(name, rows):
    return make_classifier(name, silent).fit(with_folds(rows, 4), [], 0, silent)


@pytest.fixture
def easy(labelled, monkeypatch):
    # On separable data validation improves for ever.
    monkeypatch.setattr("augment.lab.classifiers.training.MAX_CHECKS", 4)
    return split_data(labelled(wonderful=15, terrible=15, 普通=15))


@pytest.mark.parametrize("name", TEXT_CLASSIFIERS)
def test_each_classifier_learns_an_easy_task_and_answers_any_text(name, easy):
    answers = trained(name, easy.train)([*(row.text for row in easy.test), "😀", "\u200b", "long " * 500])
    assert list(answers[:-3]) == [row.label for row in easy.test]


def test_the_recipes_classifier_is_scikit_learns_default():
    split = split_data(load("starter_ja"))
    train, test = ([" ".join(words(row.text)) for row in rows] for rows in (split.train, split.test))
    plain = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(
        train, [row.label for row in split.train]
    )
    assert list(trained("tfidf_default", split.train)([row.text for row in split.test])) == list(
        plain.predict(test)
    )


def test_texts_without_a_single_term_are_no_error():
    rows = [Row(mark, index % 2) for index, mark in enumerate("!?#$%&")]
    assert len(trained("tfidf_default", rows)(["!", "word"])) == 2


def test_japanese_keeps_words_of_one_character():
    assert {"猫", "が", " 好"} <= set(terms("猫が好き"))


def test_regularisation_grows_stronger_when_most_features_are_noise():
    random = np.random.default_rng(0)
    labels = random.integers(2, size=900)
    signal = (labels + random.normal(0, 0.6, 900))[:, None]
    rows = with_folds([Row("", label) for label in labels], 3)
    noisy = tuned_regression(np.hstack([0.2 * signal, random.normal(0, 0.03, (900, 400))]), rows, [], silent)
    clean = tuned_regression(0.2 * signal, rows, [], silent)
    assert noisy.C < clean.C


def test_an_epoch_holds_each_row_once_in_batches_of_like_length():
    lengths = np.random.default_rng(0).integers(1, 100, 512)
    epoch = list(islice(training_batches(lengths, np.random.default_rng(0)), 16))
    assert sorted(np.concatenate(epoch)) == list(range(512))
    assert max(np.ptp(lengths[batch]) for batch in epoch) < 25


def test_networks_trained_at_once_come_out_as_they_do_alone(easy):
    def last_layer(_=None):
        return trained("rnn", easy.train).last_layer(["a wonderful day"], silent)[0]

    with ThreadPoolExecutor(2) as threads:
        together = list(threads.map(last_layer, range(2)))
    assert np.array_equal(together[0], last_layer())
    assert np.array_equal(together[0], together[1])


def test_the_tagger_finds_whole_entities_and_half_is_set_against_all():
    people = ["Ann Lee", "Bob Stone", "Maria", "Ken Sato", "Olga", "Tom Ford", "Yuki", "Sam Hill"]
    cities = ["Paris", "New York", "Osaka", "Lima", "Cape Town", "Oslo"]
    pairs = [(person, city) for person in people for city in cities]
    texts = [f"{person} flew to {city} today." for person, city in pairs]
    entities = [
        [Entity(0, len(person), "person"), Entity(len(person) + 9, len(person) + 9 + len(city), "place")]
        for person, city in pairs
    ]
    comparison = Comparison([Arm("mention")], [0.5], ["tagger"], seeds=1, reference_sizes=[1.0])
    points = Analysis(compare(TaggedData("trips", texts, entities), comparison)).points()
    assert [(point.arm.name, point.size) for point in points] == [
        ("none", 19),
        ("none", 38),
        ("copies", 19),
        ("mention", 19),
    ]
    assert min(point.score.mean for point in points) > 0.7
