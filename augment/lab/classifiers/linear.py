"""Logistic regression on TF-IDF or on sentence embeddings."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from augment.lab.classifiers import Predictor
from augment.lab.splits import NO_FOLD, Row
from augment.models import sentence_encoder
from augment.models.turns import turn
from augment.progress import Progress, part_of
from augment.text.terms import leading_words, terms

C_PATH = (3.0, 30.0, 300.0)

Matrix = Any


class TermCounter:
    """Splits each text once, however many fits it takes part in."""

    def __init__(self, analyse: Callable[[str], list[str]]) -> None:
        self._analyse = analyse
        self._column: defaultdict[str, int] = defaultdict(count().__next__)
        self._counts: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def _count(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        if text not in self._counts:
            found = np.array([self._column[term] for term in self._analyse(text)], dtype=np.int32)
            columns, counts = np.unique(found, return_counts=True)
            self._counts[text] = columns, counts.astype(np.int32)
        return self._counts[text]

    def __call__(self, texts: Sequence[str]) -> sparse.csr_array:
        columns, counts = zip(*map(self._count, texts), strict=True)
        starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
        entries = np.concatenate(counts, dtype=float), np.concatenate(columns), starts
        return sparse.csr_array(entries, shape=(len(texts), len(self._column) + 1))

    def tfidf(
        self, texts: Sequence[str], **options: bool
    ) -> tuple[Matrix, Callable[[Sequence[str]], Matrix]]:
        """The weighted matrix of these texts, and the function that weights others by their vocabulary."""
        counts = self(texts)
        # The spare last column keeps the matrix usable when no text has any term.
        vocabulary = np.unique(counts.indices) if counts.nnz else [counts.shape[1] - 1]
        weighting = TfidfTransformer(**options)
        matrix = weighting.fit_transform(counts[:, vocabulary])
        return matrix, lambda others: weighting.transform(self(others)[:, vocabulary])


def _along_path(features: Matrix, labels: np.ndarray, path: Sequence[float]) -> Any:
    """Yield the model fitted at each C in turn, each fit starting from the one before."""
    model = LogisticRegression(solver="newton-cg", warm_start=True)
    for c in path:
        with turn():
            model.set_params(C=c).fit(features, labels)
        yield model


def _weakest_adequate(correct: np.ndarray) -> int:
    """The weakest regularisation that the best does not beat by more than a standard error.

    A few validation rows favour any setting by chance, and with little text the weakest is seldom wrong.
    """
    shortfall = correct[correct.sum(axis=1).argmax()] - correct
    return int(np.flatnonzero(shortfall.sum(axis=1) <= np.sqrt((shortfall**2).sum(axis=1)))[-1])


def tuned_regression(
    features: Matrix, sample: Sequence[Row], added: Sequence[Row], progress: Progress
) -> Any:
    """Choose C by cross-validation on the sample's own rows, then fit on everything."""
    rows = [*sample, *added]
    labels = np.array([row.label for row in rows])
    folds = np.array([row.fold for row in rows])
    # More rows weaken a given C. Undoing that offers every arm the same range of strengths.
    path = [c * len(sample) / len(rows) for c in C_PATH]
    correct = np.zeros((len(path), len(sample)), dtype=int)
    held_folds = np.setdiff1d(folds, [NO_FOLD])
    for done, fold in enumerate(held_folds):
        progress(done / (len(held_folds) + 1))
        training, held = np.flatnonzero(folds != fold), np.flatnonzero(folds[: len(sample)] == fold)
        held_features = features[held]
        for step, model in enumerate(_along_path(features[training], labels[training], path)):
            correct[step, held] = model.predict(held_features) == labels[held]
    *_, model = _along_path(features, labels, path[: _weakest_adequate(correct) + 1])
    return model


def _texts(sample: Sequence[Row], added: Sequence[Row]) -> list[str]:
    return [row.text for row in (*sample, *added)]


class TunedTfidf:
    def __init__(self) -> None:
        self._counter = TermCounter(terms)

    def fit(self, sample: Sequence[Row], added: Sequence[Row], seed: int, progress: Progress) -> Predictor:
        features, transform = self._counter.tfidf(_texts(sample, added), sublinear_tf=True)
        model = tuned_regression(features, sample, added, progress)
        return lambda texts: model.predict(transform(texts))


class DefaultTfidf:
    """The fill-mask recipe's classifier: scikit-learn's defaults on words joined by spaces."""

    def __init__(self, c: float) -> None:
        self._c = c
        analyse = TfidfVectorizer().build_analyzer()
        self._counter = TermCounter(lambda text: analyse(" ".join(leading_words(text))))

    def fit(self, sample: Sequence[Row], added: Sequence[Row], seed: int, progress: Progress) -> Predictor:
        features, transform = self._counter.tfidf(_texts(sample, added))
        with turn():
            model = LogisticRegression(C=self._c).fit(features, [row.label for row in (*sample, *added)])
        return lambda texts: model.predict(transform(texts))


class EmbeddingClassifier:
    def __init__(self, progress: Progress) -> None:
        self._encoder = sentence_encoder(progress)

    def fit(self, sample: Sequence[Row], added: Sequence[Row], seed: int, progress: Progress) -> Predictor:
        features = self._encoder.embed(_texts(sample, added), part_of(progress, 0, 0.8))
        model = tuned_regression(features, sample, added, part_of(progress, 0.8, 1))
        return lambda texts: model.predict(self._encoder.embed(texts, lambda _: progress(1.0)))
