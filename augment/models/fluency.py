"""How natural a variant reads to a masked LM, against its source."""

import math
from collections.abc import Sequence
from difflib import SequenceMatcher

import torch

from augment.models.masked import MaskedLM, Probe, log_totals
from augment.models.runtime import batches
from augment.models.turns import turn
from augment.progress import Progress

# These bound the work for one variant, however long it is.
_MOST_PLACES = 3
_MOST_PIECES_A_PLACE = 8
_CONTEXT = 12

Question = tuple[str, range]
"""A text, and positions that are hidden together. They are never side by side."""


def _questions(texts: tuple[str, str], ids: dict[str, list[int]]) -> tuple[list[Question], ...]:
    """For the source and the variant: the pieces that differ, and one neighbour on either side."""
    matcher = SequenceMatcher(None, ids[texts[0]], ids[texts[1]])
    places = [((a, b), (c, d)) for kind, a, b, c, d in matcher.get_opcodes() if kind != "equal"]
    places = places[:: math.ceil(len(places) / _MOST_PLACES) or 1]

    def ask(text: str, start: int, end: int) -> list[Question]:
        near = range(max(0, start - 1), min(end + 1, len(ids[text])))[:_MOST_PIECES_A_PLACE]
        return [(text, half) for half in (near[::2], near[1::2]) if half]

    return tuple(
        [question for place in places for question in ask(text, *place[side])]
        for side, text in enumerate(texts)
    )


def _probe(model: MaskedLM, ids: list[int], hidden: range) -> Probe:
    window = range(max(0, hidden[0] - _CONTEXT), min(len(ids), hidden[-1] + _CONTEXT + 1))
    shown = [model.pieces.mask if position in hidden else ids[position] for position in window]
    return model.framed(shown, [position - window.start for position in hidden])


def fluency_ratios(model: MaskedLM, pairs: Sequence[tuple[str, str]], progress: Progress) -> list[float]:
    """For each (source, variant), the ratio of their geometric-mean probabilities where they differ."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    with turn():
        ids = dict(zip(texts, model.pieces.encode(texts), strict=True))
    asked = [_questions(pair, ids) for pair in pairs]
    distinct = list(dict.fromkeys(question for pair in asked for side in pair for question in side))
    probes = [_probe(model, ids[text], hidden) for text, hidden in distinct]
    totals: dict[Question, float] = {}
    for batch in batches([len(probe.ids) for probe in probes], progress):
        questions = [distinct[row] for row in batch]
        truths = [ids[text][position] for text, hidden in questions for position in hidden]
        with turn(), torch.inference_mode():
            logits = model.logits([probes[row] for row in batch])
            found = logits[range(len(truths)), truths] - log_totals(logits)
            sums = [part.sum().item() for part in found.split([len(hidden) for _, hidden in questions])]
        totals.update(zip(questions, sums, strict=True))

    def mean(side: list[Question]) -> float:
        return sum(totals[question] for question in side) / max(1, sum(len(hidden) for _, hidden in side))

    return [math.exp(mean(variant) - mean(source)) for source, variant in asked]
