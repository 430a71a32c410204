"""The models that a comparison trains. Each is imported only when it is used."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from augment.errors import AugmentError
from augment.lab.splits import Row
from augment.messages import message
from augment.progress import Progress

Predictor = Callable[[Sequence[str]], Any]
"""Gives a class index for each text or, from the tagger, its entities."""


class Classifier(Protocol):
    def fit(self, sample: Sequence[Row], added: Sequence[Row], seed: int, progress: Progress) -> Predictor:
        """Train on a sample and the rows an arm added. Only rows of the sample may serve as validation."""


class Kind(NamedTuple):
    needs_encoder: bool = False
    stops_early: bool = False
    """Fold 0 is kept for validation, so it is neither augmented nor trained on."""


TAGGER = "tagger"
CLASSIFIERS = {
    "tfidf": Kind(),
    "tfidf_default": Kind(),
    "embedding": Kind(needs_encoder=True),
    "cnn": Kind(needs_encoder=True, stops_early=True),
    "rnn": Kind(needs_encoder=True, stops_early=True),
    TAGGER: Kind(needs_encoder=True, stops_early=True),
}
TEXT_CLASSIFIERS = tuple(name for name in CLASSIFIERS if name != TAGGER)
FIXED_C = "tfidf_default C="
"""Followed by a number, names scikit-learn's defaults with that regularisation."""


def fixed_c(name: str) -> float | None:
    match = re.fullmatch(rf"{FIXED_C}(\d*\.?\d+)", name)
    return float(match[1]) if match else None


def family(name: str) -> str:
    return name.partition(" ")[0]


def kind_of(name: str) -> Kind:
    if name not in CLASSIFIERS and not fixed_c(name):
        raise AugmentError("lab.unknown_classifier", name=name, known=", ".join(TEXT_CLASSIFIERS))
    return CLASSIFIERS[family(name)]


def classifier_title(name: str, language: str = "en") -> str:
    return message(f"lab.classifier_{family(name)}", language) + name.removeprefix(family(name))


def fold_count(name: str, size: int) -> int:
    """Three folds to choose the regularisation; a tenth to stop early on, or more of a small sample."""
    return min(max(size // 40, 4), 10) if kind_of(name).stops_early else 3


def make_classifier(name: str, progress: Progress) -> Classifier:
    """A classifier remembers the features of the texts it has seen, so keep one for a whole comparison."""
    if name == TAGGER:
        from augment.lab.classifiers.tagger import Tagger

        return Tagger(progress)
    if kind_of(name).stops_early:
        from augment.lab.classifiers.neural import NeuralClassifier

        return NeuralClassifier(name, progress)

    from augment.lab.classifiers import linear

    if name == "embedding":
        return linear.EmbeddingClassifier(progress)
    return linear.TunedTfidf() if name == "tfidf" else linear.DefaultTfidf(fixed_c(name) or 1.0)
