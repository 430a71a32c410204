"""Runs a BERT-like network on rows laid end to end, so that no work goes into padding."""

from collections.abc import Sequence
from itertools import chain, groupby
from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention

_BERT_LIKE = ("bert", "roberta", "xlm-roberta")
# oneDNN compiles and keeps a kernel for each size that it meets, so sizes are rounded up.
_SIZE_STEP = 16


def is_bert_like(network: Any) -> bool:
    return network.config.model_type in _BERT_LIKE


def last_states(network: Any, rows: Sequence[Sequence[int]], wanted: list[int] | None = None) -> torch.Tensor:
    """The last layer's state at each piece, or at the `wanted` ones, counted through all the rows.

    It is quickest when rows of one length are neighbours.
    """
    total = sum(map(len, rows))
    if spare := -total % _SIZE_STEP:
        rows = [*rows, [0] * spare]
    base, lengths = network.base_model, [len(row) for row in rows]
    ids = torch.tensor([[*chain(*rows)]], device=base.device)
    positions = torch.tensor([[*chain(*map(range, lengths))]], device=base.device)
    # RoBERTa counts positions from just after its padding piece.
    first = getattr(base.embeddings, "padding_idx", -1) + 1
    states = base.embeddings(ids, token_type_ids=torch.zeros_like(ids), position_ids=positions + first)[0]
    for layer in base.encoder.layer:
        attended = _attend(layer.attention.self, states, lengths)
        if wanted is not None and layer is base.encoder.layer[-1]:
            # After the last attention, positions no longer mix.
            attended, states = attended[wanted], states[wanted]
        states = layer.feed_forward_chunk(layer.attention.output(attended, states))
    return states if wanted is not None else states[:total]


def _attend(attention: Any, states: torch.Tensor, lengths: Sequence[int]) -> torch.Tensor:
    heads, width = attention.num_attention_heads, attention.attention_head_size
    projected = attention.query(states), attention.key(states), attention.value(states)
    attended, start = [], 0
    for length, same in groupby(lengths):
        end = start + length * len([*same])
        # float32 is the quicker here, as it needs no kernel compiled for each length.
        by_head = (
            part[start:end].float().view(-1, length, heads, width).transpose(1, 2) for part in projected
        )
        attended.append(scaled_dot_product_attention(*by_head).transpose(1, 2).to(states.dtype).flatten(0, 1))
        start = end
    return torch.cat(attended).flatten(1)
