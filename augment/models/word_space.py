"""A masked LM's input embeddings, as a space in which related words lie close together."""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional

from augment.models.pieces import Pieces
from augment.models.turns import turn


class WordSpace:
    def __init__(self, table: torch.Tensor, pieces: Pieces) -> None:
        self._table = table
        self._pieces = pieces

    @cached_property
    def _centre(self) -> torch.Tensor:
        # All embeddings share a large common part, which would drown their differences.
        return self._table[::16].float().mean(0)

    def _centred(self, pieces: torch.Tensor) -> torch.Tensor:
        return self._table.index_select(0, pieces).float().sub_(self._centre)

    def of_pieces(self, rows: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """One unit vector for each row of pieces, or zeros for an empty row."""
        pieces = torch.tensor([*chain(*rows)], dtype=torch.long, device=self._table.device)
        starts = torch.tensor([0, *accumulate(map(len, rows))], device=pieces.device)
        with turn():
            sums = functional.embedding_bag(
                torch.arange(len(pieces), device=pieces.device),
                self._centred(pieces),
                starts,
                mode="sum",
                include_last_offset=True,
            )
            return functional.normalize(sums).cpu().numpy()

    def of_words(self, words: Sequence[str]) -> NDArray[np.float32]:
        with turn():
            return self.of_pieces(self._pieces.encode_words(words))

    def cosines(self, pieces: torch.Tensor, vector: NDArray[np.float32]) -> NDArray[np.float32]:
        """Between each piece and a unit vector. Call it inside a turn."""
        others = self._centred(pieces)
        return (
            (others @ torch.from_numpy(vector).to(others.device) / (others.norm(dim=1) + 1e-9)).cpu().numpy()
        )
