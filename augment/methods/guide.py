"""What `guided` learns from labelled rows: a teacher for whole texts, and each word's tie to each label."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from augment.methods.teacher import Teacher
from augment.models import sentence_encoder
from augment.progress import Progress, part_of
from augment.text.document import Document

_MOST_REFERENCE_WORDS = 2_000


class Guide:
    def __init__(self, documents: Sequence[Document], labels: Sequence[str], progress: Progress) -> None:
        texts = [document.text for document in documents]
        vectors = sentence_encoder().embed(texts, part_of(progress, 0, 0.7))
        self.teacher = Teacher(texts, labels)
        self.classes = self.teacher.classes
        # Class means carry over from sentences to single words better than the teacher's own weights do.
        members = np.array(labels) == np.array(self.classes)[:, None]
        self._directions = np.array([vectors[row].mean(0) - vectors[~row].mean(0) for row in members])
        words = dict.fromkeys(
            document.tokens[index].surface.lower() for document in documents for index in document.replaceable
        )
        reference = self._projections([*words][:_MOST_REFERENCE_WORDS] or texts, part_of(progress, 0.7, 1))
        self._mean, self._spread = reference.mean(0), reference.std(0) + 1e-6

    def _projections(self, words: Sequence[str], progress: Progress) -> NDArray[np.float32]:
        return sentence_encoder().embed(words, progress) @ self._directions.T

    def ties(self, words: Iterable[str], progress: Progress) -> dict[str, dict[str, float]]:
        """By how many standard deviations each word favours each label over its best rival."""
        distinct = list(dict.fromkeys(words))
        scores = (self._projections(distinct, progress) - self._mean) / self._spread
        second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
        rivals = np.maximum(np.where(scores >= best, second, best), 0)
        margins = scores - rivals if len(self.classes) > 2 else scores
        return {
            label: dict(zip(distinct, column, strict=True))
            for label, column in zip(self.classes, margins.T.tolist(), strict=True)
        }
