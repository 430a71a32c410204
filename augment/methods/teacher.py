"""A small classifier on sentence embeddings, which knows far more words than its training rows hold."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from augment.errors import AugmentError
from augment.models import sentence_encoder
from augment.models.turns import turn
from augment.progress import Progress, silent
from augment.text import check_length

# On validation rows, two classes did best near C = 3, and eighteen near C = 30.
_C_PER_CLASS = 2.0


class Teacher:
    def __init__(self, texts: Sequence[str], labels: Sequence[str], progress: Progress = silent) -> None:
        from sklearn.linear_model import LogisticRegression

        self.classes = sorted(set(labels))
        if len(self.classes) < 2:
            raise AugmentError("method.one_class")
        vectors = _embed(texts, progress)
        with turn():
            self._classifier = LogisticRegression(C=_C_PER_CLASS * len(self.classes), max_iter=1000).fit(
                vectors, labels
            )

    def probabilities(self, texts: Sequence[str], progress: Progress = silent) -> NDArray[np.float64]:
        """One row for each text, and one column for each of `classes`."""
        if not len(texts):
            return np.zeros((0, len(self.classes)))
        return self._classifier.predict_proba(_embed(texts, progress))

    def label(self, texts: Sequence[str], progress: Progress = silent) -> list[tuple[str, float]]:
        """Each text's likeliest label, and its probability."""
        return [(self.classes[row.argmax()], float(row.max())) for row in self.probabilities(texts, progress)]


def _embed(texts: Sequence[str], progress: Progress) -> NDArray[np.float32]:
    for text in texts:
        check_length(text)
    return sentence_encoder().embed(list(texts), progress)
