"""A masked language model that computes only what the masks need."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
import transformers

from augment.errors import ModelUnavailableError
from augment.models.pieces import Pieces
from augment.models.questions import Gap, Guess
from augment.models.runtime import batches, device, open_network, open_tokenizer, padded
from augment.models.turns import turn
from augment.progress import Progress, silent

# A longer text is read in a window around the mask, so time grows no faster than the text.
WINDOW_PIECES = 126
_WINDOW_CHARACTERS = 800
_BERT_LIKE = ("bert", "roberta", "xlm-roberta")


class Probe(NamedTuple):
    ids: list[int]
    positions: list[int]


class MaskedLM:
    def __init__(self, name: str, network: Any, pieces: Pieces) -> None:
        self.name = name
        self.network = network
        self.pieces = pieces
        self.window = min(WINDOW_PIECES, getattr(network.config, "max_position_embeddings", 512) - 4)

    @classmethod
    def open(cls, name: str, folder: Path) -> Self:
        config = transformers.AutoConfig.from_pretrained(
            folder, local_files_only=True, trust_remote_code=False
        )
        if type(config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING:
            raise ModelUnavailableError("model.not_masked_lm", name=name)
        # That model was trained with IPAdic, but its settings do not say so, and would get UniDic.
        needs_ipadic = "bert-base-japanese-whole-word-masking" in name
        tokenizer = open_tokenizer(
            folder, **({"mecab_kwargs": {"mecab_dic": "ipadic"}} if needs_ipadic else {})
        )
        network, missing = open_network(transformers.AutoModelForMaskedLM, folder)
        if missing or None in (tokenizer.mask_token_id, tokenizer.cls_token_id, tokenizer.sep_token_id):
            raise ModelUnavailableError("model.not_masked_lm", name=name)
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise FileNotFoundError("the tokenizer's vocabulary is missing")
        return cls(name, network, Pieces(tokenizer))

    def logits(self, probes: Sequence[Probe]) -> torch.Tensor:
        """One row for each asked position. Call it inside a turn."""
        rows = torch.tensor(
            [row for row, probe in enumerate(probes) for _ in probe.positions], device=device()
        )
        columns = torch.tensor(
            [position for probe in probes for position in probe.positions], device=device()
        )

        def keep_asked(module: object, inputs: object, output: Any) -> None:
            output.last_hidden_state = output.last_hidden_state[rows, columns][None]

        base = self.network.base_model
        if self.network.config.model_type in _BERT_LIKE:
            # After the last attention, positions no longer mix, so the rest can be dropped there already.
            hook = base.encoder.layer[-1].attention.output.register_forward_pre_hook(
                lambda module, inputs: tuple(states[rows, columns][None] for states in inputs)
            )
        else:
            hook = base.register_forward_hook(keep_asked)
        with hook:
            return (
                self.network(**padded([probe.ids for probe in probes], self.pieces.padding)).logits[0].float()
            )

    def guess(self, gaps: Sequence[Gap], top: int, progress: Progress = silent) -> list[list[list[Guess]]]:
        """For each gap and each mask asked about, the likeliest pieces, best first.

        A mask too far from the first to share its window gets none.
        """
        with turn():
            probes = self.probes(gaps)
            words = [gap.text[start:end] for gap in gaps for start, end in gap.masks[: gap.asked]]
            pieces_of = dict(zip(words, self.pieces.encode_words(words), strict=True))
        guesses: list[list[list[Guess]]] = [[[] for _ in range(gap.asked)] for gap in gaps]
        for batch in batches([len(probe.ids) for probe in probes], progress):
            with turn(), torch.inference_mode():
                probabilities = self.logits([probes[row] for row in batch]).softmax(-1)
                best = probabilities.topk(min(top, probabilities.shape[-1]))
                asked = [(row, mask) for row in batch for mask in range(len(probes[row].positions))]
                for (row, mask), values, pieces in zip(
                    asked, best.values.tolist(), best.indices, strict=True
                ):
                    spellings = map(self.pieces.spelling, pieces.tolist())
                    cosines = self._cosines(pieces_of[gaps[row].text[slice(*gaps[row].masks[mask])]], pieces)
                    guesses[row][mask] = [
                        Guess(word, value, continues, cosine)
                        for value, (word, continues), cosine in zip(values, spellings, cosines, strict=True)
                        if word
                    ]
        return guesses

    @cached_property
    def _mean_embedding(self) -> torch.Tensor:
        # All embeddings share a large common part, which would drown their differences.
        return self.network.get_input_embeddings().weight[::16].float().mean(0)

    def _cosines(self, word: list[int], pieces: torch.Tensor) -> list[float]:
        table = self.network.get_input_embeddings().weight
        target = (table[word].float() - self._mean_embedding).sum(0)
        others = table.index_select(0, pieces).float() - self._mean_embedding
        return (others @ target / (others.norm(dim=1) * target.norm() + 1e-9)).tolist()

    def probes(self, gaps: Sequence[Gap]) -> list[Probe]:
        prefixes = sorted({gap.prefix for gap in gaps})
        pieces_of = dict(zip(prefixes, self.pieces.encode(prefixes), strict=True))
        probes = []
        for gap, (ids, *rest) in zip(
            gaps, self.pieces.around(list(map(_near_first_mask, gaps))), strict=True
        ):
            positions = []
            for following in rest:
                positions.append(len(ids))
                ids += [self.pieces.mask, *following]
            asked = [
                position for position in positions[: gap.asked] if position - positions[0] < self.window // 2
            ]
            probes.append(self.framed(ids, asked, pieces_of[gap.prefix]))
        return probes

    def framed(self, ids: list[int], positions: list[int], prefix: Sequence[int] = ()) -> Probe:
        """The window around some positions, between the model's opening and closing pieces."""
        prefix = prefix[: self.window // 4]
        room = self.window - len(prefix)
        start = max(0, min((positions[0] + positions[-1] - room) // 2, len(ids) - room))
        shift = 1 + len(prefix) - start
        framed = [self.pieces.opening, *prefix, *ids[start : start + room], self.pieces.closing]
        return Probe(framed, [position + shift for position in positions])


def _near_first_mask(gap: Gap) -> Gap:
    start, end = gap.masks[0]
    low, high = max(0, start - _WINDOW_CHARACTERS), end + _WINDOW_CHARACTERS
    return gap._replace(
        text=gap.text[low:high], masks=[(a - low, b - low) for a, b in gap.masks if b <= high]
    )
