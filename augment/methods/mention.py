"""Mention replacement (Dai and Adel 2020): an entity gives way to another of its type."""

from collections.abc import Iterator, Sequence

from augment.methods.drawing import combinations, edit_count
from augment.methods.request import Request, Settings
from augment.progress import Progress
from augment.text.candidate import Edit
from augment.text.document import Change, Document
from augment.text.protection import sealed_spans

Mentions = dict[tuple[str, str], list[str]]
"""The mentions seen, by language and entity type."""

_CHOICES_PER_ENTITY = 32


def fit(
    documents: Sequence[Document], labels: Sequence[str], settings: Settings, progress: Progress
) -> Mentions:
    seen: dict[tuple[str, str], set[str]] = {}
    for document in documents:
        for start, end, kind in document.entities:
            seen.setdefault((document.language, kind), set()).add(document.text[start:end])
    return {key: sorted(mentions) for key, mentions in seen.items()}


def draw(request: Request, settings: Settings, mentions: Mentions) -> Iterator[Change]:
    document, rng = request.document, request.rng
    kept = sealed_spans(document.text, settings.protect, patterns=False)
    # An entity that overlaps another stays, since replacing it would break that one.
    kept_by_others = [(start, end) for start, end, _ in document.entities]
    changes: list[Change] = []
    for start, end, kind in document.entities:
        if (
            sum(start < other_end and other_start < end for other_start, other_end in kept + kept_by_others)
            > 1
        ):
            continue
        others = mentions.get((document.language, kind), [])
        changes += [
            (Edit(start, end, mention, "mention"),)
            for mention in rng.sample(others, min(len(others), _CHOICES_PER_ENTITY))
            if mention != document.text[start:end]
        ]
    return combinations(changes, edit_count(settings.alpha, document.word_count), rng)
