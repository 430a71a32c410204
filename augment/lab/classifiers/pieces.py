"""Frozen pre-trained word-piece vectors, which stand in for the EDA paper's GloVe."""

from collections.abc import Sequence

import numpy as np
import torch

from augment.models import sentence_encoder
from augment.progress import Progress

MAX_PIECES = 128
# Brings the vectors to about GloVe's spread, for which the networks were designed.
SPREAD = 0.4
CALIBRATION_PIECES = range(1_000, 50_000, 25)


class PieceVectors:
    def __init__(self, progress: Progress) -> None:
        self._encoder = sentence_encoder(progress)
        self._ids: dict[str, list[int]] = {}
        typical = self._encoder.input_embeddings(list(CALIBRATION_PIECES))
        self._centre = typical.mean(axis=0)
        self._scale = SPREAD / (typical - self._centre).std()
        self.width = len(self._centre)

    def ids(self, texts: Sequence[str]) -> list[list[int]]:
        if missing := [text for text in dict.fromkeys(texts) if text not in self._ids]:
            found = self._encoder.piece_ids(missing)
            self._ids.update(
                (text, ids[:MAX_PIECES] or [0]) for text, ids in zip(missing, found, strict=True)
            )
        return [self._ids[text] for text in texts]

    def vectors(self, sequences: Sequence[list[int]]) -> tuple[torch.Tensor, ...]:
        """One matrix per sequence, with a row per piece."""
        flat = self._encoder.input_embeddings([piece for ids in sequences for piece in ids])
        scaled = torch.from_numpy(np.asarray((flat - self._centre) * self._scale, dtype=np.float32))
        return scaled.split([len(ids) for ids in sequences])
