"""Kumar et al. 2020: fine-tune the masked LM with the label in front, then fill masks the same way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from augment.methods.mlm import fill_masks
from augment.methods.request import Outcome, Request, Settings, check_labels
from augment.models import masked_lm
from augment.progress import Progress, part_of
from augment.text import LANGUAGES
from augment.text.document import Document
from augment.text.tokens import Language

if TYPE_CHECKING:
    from augment.models.masked import MaskedLM


@dataclass
class Tuned:
    classes: list[str]
    weights: dict[Language, tuple[str, Any]]
    """For each language, the base model's name and the weights that differ from it."""
    _models: dict[Language, "MaskedLM"] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tuned, (self.classes, self.weights)

    def model(self, language: Language, name: str | None) -> "MaskedLM":
        from augment.models.tuning import with_weights

        if language not in self.weights:
            return masked_lm(language, name)
        if language not in self._models:
            base, weights = self.weights[language]
            self._models[language] = with_weights(masked_lm(language, base), weights)
        return self._models[language]


def _prefix(label: str) -> str:
    return f"{label}:"


def fit(
    documents: Sequence[Document], labels: Sequence[str], settings: Settings, progress: Progress
) -> Tuned:
    from augment.models.tuning import fine_tune

    weights, done = {}, 0
    for language in LANGUAGES:
        if rows := [row for row, document in enumerate(documents) if document.language == language]:
            base = masked_lm(language, settings.model)
            texts, prefixes = [documents[row].text for row in rows], [_prefix(labels[row]) for row in rows]
            stretch = part_of(progress, done / len(documents), (done + len(rows)) / len(documents))
            weights[language] = base.name, fine_tune(base, texts, prefixes, settings.seed, stretch)
            done += len(rows)
    return Tuned(sorted(set(labels)), weights)


def propose(
    requests: Sequence[Request], settings: Settings, tuned: Tuned, progress: Progress
) -> list[Outcome]:
    check_labels(requests, tuned.classes)
    return fill_masks(
        requests,
        settings,
        lambda language: tuned.model(language, settings.model),
        progress,
        lambda request: "" if request.label is None else _prefix(request.label),
    )
