"""A masked language model that computes only what the masks need."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
import transformers

from augment.errors import ModelUnavailableError
from augment.models.pieces import Pieces
from augment.models.questions import NO_GUESSES, Gap, Guesses
from augment.models.runtime import batches, open_network, open_tokenizer, padded
from augment.models.turns import turn
from augment.models.unpadded import is_bert_like, last_states
from augment.models.word_space import WordSpace
from augment.progress import Progress, silent

# A longer text is read in a window around the mask, so time grows no faster than the text.
WINDOW_PIECES = 126
_WINDOW_CHARACTERS = 800


class Probe(NamedTuple):
    ids: list[int]
    positions: list[int]


class MaskedLM:
    def __init__(self, name: str, network: Any, pieces: Pieces) -> None:
        self.name = name
        self.network = network
        self.pieces = pieces
        self.space = WordSpace(network.get_input_embeddings().weight, pieces)
        self.window = min(WINDOW_PIECES, getattr(network.config, "max_position_embeddings", 512) - 4)

    @classmethod
    def open(cls, name: str, folder: Path) -> Self:
        config = transformers.AutoConfig.from_pretrained(
            folder, local_files_only=True, trust_remote_code=False
        )
        if type(config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING:
            raise ModelUnavailableError("model.not_masked_lm", name=name)
        tokenizer = open_tokenizer(name, folder, config)
        network, missing = open_network(transformers.AutoModelForMaskedLM, folder)
        if missing or None in (tokenizer.mask_token_id, tokenizer.cls_token_id, tokenizer.sep_token_id):
            raise ModelUnavailableError("model.not_masked_lm", name=name)
        if len(tokenizer) <= len(tokenizer.all_special_ids):
            raise FileNotFoundError("the tokenizer's vocabulary is missing")
        return cls(name, network, Pieces(tokenizer))

    def logits(self, probes: Sequence[Probe]) -> torch.Tensor:
        """One row for each asked position. Call it inside a turn."""
        rows = [probe.ids for probe in probes]
        if is_bert_like(self.network):
            starts = accumulate(map(len, rows), initial=0)
            wanted = [
                start + position
                for probe, start in zip(probes, starts, strict=False)
                for position in probe.positions
            ]
            head = self.network.cls if self.network.config.model_type == "bert" else self.network.lm_head
            return head(last_states(self.network, rows, wanted))
        owners = [row for row, probe in enumerate(probes) for _ in probe.positions]
        positions = [position for probe in probes for position in probe.positions]

        def keep_asked(module: object, inputs: object, output: Any) -> None:
            output.last_hidden_state = output.last_hidden_state[owners, positions][None]

        with self.network.base_model.register_forward_hook(keep_asked):
            return self.network(**padded(rows, self.pieces.padding)).logits[0]

    def guess(self, gaps: Sequence[Gap], progress: Progress = silent) -> list[list[Guesses]]:
        """For each gap and each mask asked about, the likeliest pieces.

        A mask too far from the first to share its window gets none.
        """
        with turn():
            probes = self.probes(gaps)
        words = list({gap.text[start:end]: None for gap in gaps for start, end in gap.masks[: gap.asked]})
        vector_of = dict(zip(words, self.space.of_words(words), strict=True))
        guesses = [[NO_GUESSES] * gap.asked for gap in gaps]
        for batch in batches([len(probe.ids) for probe in probes], progress):
            asked = [(row, mask) for row in batch for mask in range(len(probes[row].positions))]
            with turn(), torch.inference_mode():
                logits = self.logits([probes[row] for row in batch])
                best = logits.topk(min(max(gaps[row].top for row in batch), logits.shape[-1]))
                chances = (best.values.float() - log_totals(logits)[:, None]).exp().cpu().numpy()
                for place, (row, mask) in enumerate(asked):
                    pieces, probabilities = (
                        best.indices[place, : gaps[row].top],
                        chances[place, : gaps[row].top],
                    )
                    hidden = vector_of[gaps[row].text[slice(*gaps[row].masks[mask])]]
                    spellings = list(map(self.pieces.spelling, pieces.tolist()))
                    guesses[row][mask] = Guesses(
                        pieces.cpu().numpy(), spellings, probabilities, self.space.cosines(pieces, hidden)
                    )
        return guesses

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


def log_totals(logits: torch.Tensor) -> torch.Tensor:
    """What turns each row of logits into log-probabilities, when subtracted."""
    # A few rows at a time stay in the processor's cache.
    return torch.cat([rows.float().logsumexp(-1) for rows in logits.split(4)])


def _near_first_mask(gap: Gap) -> Gap:
    start, end = gap.masks[0]
    low, high = max(0, start - _WINDOW_CHARACTERS), end + _WINDOW_CHARACTERS
    return gap._replace(
        text=gap.text[low:high], masks=[(a - low, b - low) for a, b in gap.masks if b <= high]
    )
