"""The scores of a candidate."""

from collections.abc import Sequence
from dataclasses import replace

from augment.models import masked_lm, sentence_encoder
from augment.progress import Progress, part_of, silent
from augment.text import LANGUAGES, detect_language
from augment.text.candidate import Candidate
from augment.text.document import Change, Document
from augment.text.tokens import Language

SCORES = ("probability", "similarity", "fluency", "label", "changed")
MODEL_SCORES = frozenset({"similarity", "fluency"})


def share_changed(document: Document, edits: Change) -> float:
    """The characters that the edits take out or put in, whichever is more, against the source's length."""
    touched = sum([max(end - start, len(replacement)) for start, end, replacement, _ in edits])
    return min(1.0, touched / len(document.text))


def with_model_scores(
    candidates: Sequence[Candidate],
    *,
    language: Language | None = None,
    model: str | None = None,
    progress: Progress = silent,
) -> list[Candidate]:
    """The same candidates, with `similarity` and `fluency` added."""
    if not candidates:
        return []
    from augment.models.fluency import fluency_ratios

    count = len(candidates)
    texts = [candidate.text for candidate in candidates] + [candidate.source for candidate in candidates]
    vectors = sentence_encoder().embed(texts, part_of(progress, 0, 0.1))
    similarities = (vectors[:count] * vectors[count:]).sum(axis=1).clip(0, 1).tolist()

    languages = [language or detect_language(candidate.source) for candidate in candidates]
    fluencies: dict[int, float] = {}
    for current in LANGUAGES:
        if members := [index for index in range(count) if languages[index] == current]:
            pairs = [(candidates[index].source, candidates[index].text) for index in members]
            start, end = (
                0.1 + 0.9 * done / count for done in (len(fluencies), len(fluencies) + len(members))
            )
            ratios = fluency_ratios(masked_lm(current, model), pairs, part_of(progress, start, end))
            fluencies.update(zip(members, ratios, strict=True))
    return [
        replace(
            candidate,
            scores={**candidate.scores, "similarity": similarities[index], "fluency": fluencies[index]},
        )
        for index, candidate in enumerate(candidates)
    ]
