"""A small classifier on sentence embeddings, which knows far more words than its training rows hold."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from augment.errors import AugmentError
from augment.models import sentence_encoder
from augment.models.turns import turn
from augment.progress import Progress, silent
from augment.text import check_length
from augment.text.terms import terms

# Few rows make a teacher favour the larger classes. This undoes most of that, and 1 would undo too much.
_BALANCING = 0.8


class Teacher:
    """Judges by meaning alone, so a word that it happened to see in training does not sway it."""

    # On validation rows, two classes did best near C = 3, and eighteen near C = 30.
    _C_PER_CLASS = 2.0

    def __init__(self, texts: Sequence[str], labels: Sequence[str], progress: Progress = silent) -> None:
        from sklearn.linear_model import LogisticRegression

        self.classes = sorted(set(labels))
        if len(self.classes) < 2:
            raise AugmentError("method.one_class")
        features = self._features(texts, progress)
        with turn():
            self._classifier = LogisticRegression(C=self._C_PER_CLASS * len(self.classes), max_iter=1000)
            self._classifier.fit(features, labels)

    def _features(self, texts: Sequence[str], progress: Progress) -> Any:
        for text in texts:
            check_length(text)
        return sentence_encoder().embed(list(texts), progress)

    def probabilities(self, texts: Sequence[str], progress: Progress = silent) -> NDArray[np.float64]:
        """One row for each text, and one column for each of `classes`."""
        if not len(texts):
            return np.zeros((0, len(self.classes)))
        return self._classifier.predict_proba(self._features(texts, progress))

    def label(self, texts: Sequence[str], progress: Progress = silent) -> list[tuple[str, float]]:
        """Each text's likeliest label, and its probability."""
        return [(self.classes[row.argmax()], float(row.max())) for row in self.probabilities(texts, progress)]


class Labeller(Teacher):
    """The teacher for unlabelled text, which also reads the words themselves."""

    _C_PER_CLASS = 4.0

    def __init__(self, texts: Sequence[str], labels: Sequence[str], progress: Progress = silent) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        # The spare word keeps the vocabulary from being empty.
        self._tfidf = TfidfVectorizer(analyzer=terms, sublinear_tf=True).fit([*texts, "word"])
        super().__init__(texts, labels, progress)
        counts = Counter(labels)
        self._weights = np.array([counts[label] for label in self.classes]) ** -_BALANCING

    def _features(self, texts: Sequence[str], progress: Progress) -> Any:
        from scipy import sparse

        vectors = super()._features(texts, progress)
        return sparse.hstack([sparse.csr_array(vectors), self._tfidf.transform(texts)], format="csr")

    def probabilities(self, texts: Sequence[str], progress: Progress = silent) -> NDArray[np.float64]:
        weighted = super().probabilities(texts, progress) * self._weights
        return weighted / weighted.sum(axis=1, keepdims=True)
