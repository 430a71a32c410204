"""What `guided` learns from labelled rows: a teacher for whole texts, and each word's tie to each label.

Ties are linear in the masked LM's own word embeddings, so weighing a fill takes no further model pass.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from augment.lexicon import Lexicon
from augment.methods.teacher import Teacher
from augment.models import masked_lm, sentence_encoder
from augment.models.turns import turn
from augment.progress import Progress, part_of
from augment.text import LANGUAGES
from augment.text.document import Document
from augment.text.tokens import Language

Matrix = NDArray[np.floating]

_MOST_REFERENCE_WORDS = 2_000
_MOST_ROWS = 5_000
_ROW_PENALTY = 3.0
_WORD_PENALTY = 2.0
# The sentiment lexicon has a say only where the labels clearly follow sentiment.
_LEAST_CORRELATION = 0.5
_LEAST_POLAR_WORDS = 10
_POLARITY_WEIGHT = 1.4


class Ties(NamedTuple):
    """For one language. Each array has a column for each label."""

    language: Language
    model: str
    directions: Matrix
    offsets: Matrix
    polarity_weights: Matrix

    def of(self, words: Sequence[str], vectors: Matrix) -> Matrix:
        """By how many standard deviations each word favours each label over its best rival."""
        scores = (
            vectors @ self.directions
            - self.offsets
            + _signs(self.language, words)[:, None] * self.polarity_weights
        )
        if scores.shape[1] == 2:
            return scores
        second, best = np.sort(scores, axis=1)[:, -2:].T[:, :, None]
        return scores - np.maximum(np.where(scores >= best, second, best), 0)


def content_words(document: Document) -> list[str]:
    return [token.surface.lower() for token in document.tokens if token.is_content]


class Guide:
    def __init__(
        self, documents: Sequence[Document], labels: Sequence[str], model: str | None, progress: Progress
    ) -> None:
        texts = [document.text for document in documents]
        vectors = sentence_encoder().embed(texts, part_of(progress, 0, 0.6))
        self.teacher = Teacher(texts, labels)
        self.classes = self.teacher.classes
        # Class means carry over from sentences to single words better than the teacher's own weights do.
        members = np.array(labels) == np.array(self.classes)[:, None]
        meanings = np.array([vectors[row].mean(0) - vectors[~row].mean(0) for row in members]).T
        self.ties: dict[Language, Ties] = {}
        for language in LANGUAGES:
            own = [
                document
                for document in documents
                if document.language == language and content_words(document)
            ]
            if own := own[:: len(own) // _MOST_ROWS + 1]:
                start = 0.6 + 0.2 * len(self.ties)
                self.ties[language] = self._fit_ties(
                    own, meanings, model, part_of(progress, start, start + 0.2)
                )

    def _fit_ties(
        self, documents: Sequence[Document], meanings: Matrix, model_name: str | None, progress: Progress
    ) -> Ties:
        """Adds two estimates: from the rows that words occur in, and from what the words mean alone."""
        language = documents[0].language
        model = masked_lm(language, model_name)
        rows = list(map(content_words, documents))
        place = {word: index for index, word in enumerate(dict.fromkeys(chain(*rows)))}
        vectors = model.space.of_words([*place])
        bags = np.array([vectors[[place[word] for word in row]].sum(0) for row in rows])
        bags /= np.linalg.norm(bags, axis=1, keepdims=True) + 1e-9
        words, vectors = [*place][:_MOST_REFERENCE_WORDS], vectors[:_MOST_REFERENCE_WORDS]

        def standardised(directions: Matrix) -> Matrix:
            return directions / ((vectors @ directions).std(0) + 1e-6)

        from_rows = _ridge(
            bags, self.teacher.probabilities([document.text for document in documents]), _ROW_PENALTY
        )
        from_words = _ridge(vectors, sentence_encoder().embed(words, progress) @ meanings, _WORD_PENALTY)
        directions = standardised(standardised(from_rows) + standardised(from_words))
        scores = vectors @ directions
        return Ties(
            language,
            model.name,
            directions,
            scores.mean(0),
            _polarity_weights(_signs(language, words), scores),
        )


def _ridge(features: Matrix, targets: Matrix, penalty: float) -> Matrix:
    from sklearn.linear_model import Ridge

    with turn():
        return Ridge(penalty).fit(features, targets).coef_.T


def _signs(language: Language, words: Sequence[str]) -> Matrix:
    polarity = Lexicon(language).polarity
    return np.array([{"+": 1.0, "-": -1.0, "": 0.0}[polarity("", word)] for word in words])


def _polarity_weights(signs: Matrix, scores: Matrix) -> Matrix:
    polar = signs != 0
    if polar.sum() < _LEAST_POLAR_WORDS:
        return np.zeros(scores.shape[1])
    with np.errstate(invalid="ignore"):
        correlations = np.corrcoef(signs[polar], scores[polar].T)[0, 1:]
        return np.where(abs(correlations) > _LEAST_CORRELATION, _POLARITY_WEIGHT * correlations, 0)
