"""A BiLSTM that tags each word as the beginning of an entity, its inside, or outside."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import regex
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from augment.data.tagging import Span, bio_tags, entities_of_tags
from augment.lab.classifiers import Predictor
from augment.lab.classifiers.pieces import PieceVectors
from augment.lab.classifiers.training import seeded_turn, train, unpadded_outputs
from augment.lab.splits import Row
from augment.progress import Progress, silent
from augment.text import MAX_TEXT_LENGTH, parse
from augment.text.candidate import Entity

HIDDEN_UNITS = 64
LEARNING_RATE = 0.005
TAG_WIDTH = 32
IGNORED = -100
SHAPES = [
    regex.compile(shape) for shape in (r"\p{Lu}", r"\p{Lu}+$", r"\d", r"\p{Katakana}", r"\p{Han}", r"\W")
]

Word = tuple[str, str]
"""Its spelling and its part of speech."""


class Words(NamedTuple):
    spans: list[Span]
    rows: torch.Tensor
    """Where each word's vector lies in the table."""


def _tokens(text: str) -> list[tuple[Span, Word]]:
    # Unguarded parsing joins no compounds, which could straddle an entity's edge.
    tokens = parse(text[:MAX_TEXT_LENGTH], as_published=True).tokens
    found = [
        ((token.start, token.end), (token.surface, token.tag)) for token in tokens if token.surface.strip()
    ]
    return found or [((0, len(text)), (text, ""))]


@cache
def _part_of_speech(tag: str) -> list[float]:
    """A fixed random vector, so that no language's list of tags is needed."""
    return np.random.default_rng(list(tag.encode())).normal(size=TAG_WIDTH).tolist()


class Network(nn.Module):
    def __init__(self, width: int, tags: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, HIDDEN_UNITS, bidirectional=True, batch_first=True)
        self.dropout = nn.Dropout(0.3)
        self.output = nn.Linear(2 * HIDDEN_UNITS, tags)

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        return self.output(self.dropout(self.lstm(vectors)[0]))


class Tagger:
    def __init__(self, progress: Progress) -> None:
        self._pieces = PieceVectors(progress)
        self._words: dict[str, Words] = {}
        self._row_of: dict[Word, int] = {}
        # Row 0 is padding.
        self._table = torch.zeros(1, self._pieces.width + len(SHAPES) + TAG_WIDTH)

    def _vectors(self, words: Sequence[Word]) -> torch.Tensor:
        """A word is its pieces summed, at the length of one piece, then its shape and part of speech."""
        pieces = self._pieces.vectors(self._pieces.ids([surface for surface, _ in words]))
        meanings = torch.stack([vectors.sum(dim=0) / len(vectors) ** 0.5 for vectors in pieces])
        forms = [
            [2.0 * bool(shape.match(surface)) for shape in SHAPES] + _part_of_speech(tag)
            for surface, tag in words
        ]
        return torch.cat([meanings, torch.tensor(forms)], dim=1)

    def _read(self, texts: Sequence[str]) -> list[Words]:
        unread = {text: _tokens(text) for text in dict.fromkeys(texts) if text not in self._words}
        found = dict.fromkeys(word for tokens in unread.values() for _, word in tokens)
        if new := [word for word in found if word not in self._row_of]:
            self._row_of.update((word, row) for row, word in enumerate(new, len(self._table)))
            self._table = torch.cat([self._table, self._vectors(new)])
        for text, tokens in unread.items():
            rows = torch.tensor([self._row_of[word] for _, word in tokens])
            self._words[text] = Words([span for span, _ in tokens], rows)
        return [self._words[text] for text in texts]

    def fit(self, sample: Sequence[Row], added: Sequence[Row], seed: int, progress: Progress) -> Predictor:
        types = sorted({entity.type for row in sample for entity in row.entities})
        names = ["O", *(f"{place}-{kind}" if kind else place for kind in types for place in "BI")]
        rows = [row for row in (*sample, *added) if row.fold != 0]
        words = self._read([row.text for row in rows])
        tags = [
            torch.tensor(list(map(names.index, bio_tags(one.spans, row.entities))))
            for one, row in zip(words, rows, strict=True)
        ]
        held = [row for row in sample if row.fold == 0]
        random = np.random.default_rng(seed)
        with seeded_turn(random):
            network = Network(self._table.shape[1], len(names))

        def logits(batch: Sequence[Words]) -> torch.Tensor:
            return network(self._table[pad_sequence([one.rows for one in batch], batch_first=True)])

        def batch_loss(batch: np.ndarray) -> torch.Tensor:
            truth = pad_sequence([tags[i] for i in batch], batch_first=True, padding_value=IGNORED)
            guesses = logits([words[i] for i in batch])
            return nn.functional.cross_entropy(guesses.flatten(0, 1), truth.flatten(), ignore_index=IGNORED)

        def outputs(read: Sequence[Words], progress: Progress) -> list[torch.Tensor]:
            lengths = [len(one.spans) for one in read]
            return unpadded_outputs(lengths, lambda batch: logits([read[i] for i in batch]), progress)

        def predict(texts: Sequence[str], progress: Progress = lambda _: progress(1.0)) -> list[list[Entity]]:
            read = self._read(texts)
            pairs = zip(read, outputs(read, progress), strict=True)
            return [
                entities_of_tags(one.spans, [names[tag] for tag in output.argmax(dim=1).tolist()])
                for one, output in pairs
            ]

        def validation_loss() -> float:
            found = predict([row.text for row in held], silent)
            right = sum(len(set(some) & set(row.entities)) for some, row in zip(found, held, strict=True))
            claimed = sum(map(len, found)) + sum(len(row.entities) for row in held)
            return -2 * right / claimed if right else np.inf

        train(
            network,
            batch_loss,
            validation_loss,
            lengths=np.array([len(one.spans) for one in words]),
            sample_rows=len(sample),
            learning_rate=LEARNING_RATE,
            random=random,
            progress=progress,
        )
        return predict
