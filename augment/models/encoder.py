"""The multilingual sentence encoder."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import transformers
from cachetools import LRUCache
from numpy.typing import NDArray

from augment.models.runtime import batches, device, open_network
from augment.models.turns import turn
from augment.models.unpadded import last_states
from augment.models.xlm_tokenizer import XlmTokenizer
from augment.progress import Progress, silent
from augment.text.japanese.mecab import readable

# The model was trained on 128 pieces. A longer text is the mean of its stretches, so that all of it counts.
_STRETCH = 126
_REMEMBERED = 40_000


class SentenceEncoder:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._tokenizer = XlmTokenizer(folder)
        self._network, _ = open_network(transformers.AutoModel, folder)
        self._remembered: LRUCache[bytes, NDArray[np.float32]] = LRUCache(_REMEMBERED)

    def piece_ids(self, texts: Sequence[str]) -> list[list[int]]:
        return self._tokenizer(list(map(readable, texts)))["input_ids"]

    def input_embeddings(self, ids: Sequence[int]) -> NDArray[np.float32]:
        rows = torch.as_tensor(ids, dtype=torch.long, device=device())
        return self._network.get_input_embeddings().weight[rows].float().cpu().numpy()

    def embed(self, texts: Sequence[str], progress: Progress = silent) -> NDArray[np.float32]:
        """One unit vector for each text."""
        # Remembered by digest, so that no user's text stays in memory.
        keys = [
            hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest() for text in texts
        ]
        with turn():
            vectors = {key: self._remembered[key] for key in keys if key in self._remembered}
        missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in vectors}
        fresh = {
            key: vector.copy()
            for key, vector in zip(missing, self._encode([*missing.values()], progress), strict=True)
        }
        with turn():
            self._remembered.update(fresh)
        vectors |= fresh
        return np.array([vectors[key] for key in keys], np.float32).reshape(
            len(keys), self._network.config.hidden_size
        )

    def _encode(self, texts: Sequence[str], progress: Progress) -> NDArray[np.float32]:
        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        stretches = [
            (owner, [first, *ids[start : start + _STRETCH], last])
            for owner, ids in enumerate(self.piece_ids(texts))
            for start in range(0, max(1, len(ids)), _STRETCH)
        ]
        sums = np.zeros((len(texts), self._network.config.hidden_size), np.float32)
        for batch in batches([len(ids) for _, ids in stretches], progress):
            owners, rows = zip(*(stretches[row] for row in batch), strict=True)
            with turn(), torch.inference_mode():
                states = last_states(self._network, rows).float().cpu().numpy()
            starts = np.cumsum([0, *map(len, rows[:-1])])
            np.add.at(sums, list(owners), np.add.reduceat(states, starts))
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)
