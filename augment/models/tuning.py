"""Fine-tunes a private copy of a masked LM's top layers on texts with their label in front."""

import copy
import random
from collections.abc import Sequence

import torch

from augment.models.masked import MaskedLM, Probe
from augment.models.runtime import device
from augment.models.turns import turn
from augment.progress import Progress

Weights = dict[str, torch.Tensor]

_TRAINED_LAYERS = 2
_MASKED_SHARE = 0.15
_BATCH_ROWS = 12
# Kumar et al. train every layer at 4e-5 for 10 epochs. Two layers need a longer stride.
_LEARNING_RATE = 2e-4
_MOST_EPOCHS = 10
# Pieces times layers: about a minute on two cores, whatever the model and the number of rows.
_BUDGET = 330_000
_RIVAL_PIECES = 8_000


def _trained_names(base: MaskedLM) -> list[str]:
    layers = base.network.config.num_hidden_layers
    top = [f".{layer}." for layer in range(max(0, layers - _TRAINED_LAYERS), layers)]
    return [name for name, _ in base.network.named_parameters() if any(layer in name for layer in top)]


def with_weights(base: MaskedLM, weights: Weights) -> MaskedLM:
    """A model that has these weights of its own, and shares all others with the base."""
    replacements = {
        id(parameter): torch.nn.Parameter(
            weights[name].to_dense().to(parameter.device, parameter.dtype, copy=True), requires_grad=False
        )
        if name in weights
        else parameter
        for name, parameter in base.network.named_parameters()
    }
    with turn():
        return MaskedLM(base.name, copy.deepcopy(base.network, replacements), base.pieces)


def fine_tune(
    base: MaskedLM, texts: Sequence[str], prefixes: Sequence[str], seed: int, progress: Progress
) -> Weights:
    rng = random.Random(seed)
    with turn():
        rows = [
            (prefix, ids[: base.window // 2])
            for prefix, ids in zip(base.pieces.encode(prefixes), base.pieces.encode(texts), strict=True)
            if ids
        ]
    if not rows:
        return {}
    shared = dict(base.network.named_parameters())
    model = with_weights(base, {name: shared[name] for name in _trained_names(base)})
    working = {
        name: parameter
        for name, parameter in model.network.named_parameters()
        if parameter is not shared[name]
    }
    # Steps this small would be rounded away in bfloat16, so they add up in a float32 copy.
    exact = {name: parameter.detach().float().clone() for name, parameter in working.items()}
    optimiser = torch.optim.AdamW(exact.values(), lr=_LEARNING_RATE, fused=True)
    for parameter in working.values():
        parameter.requires_grad_(True)
    classes = _narrow_head(model, {piece for _, ids in rows for piece in ids})

    steps = _schedule(rows, _BUDGET // (base.network.config.num_hidden_layers + 2 * _TRAINED_LAYERS), rng)
    for step, batch in enumerate(steps):
        probes, truths = zip(*(_masked(model, prefix, ids, rng) for prefix, ids in batch), strict=True)
        targets = torch.tensor([classes[piece] for row in truths for piece in row], device=device())
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min((step + 1) / 10, 1 - step / len(steps))
        with turn(), torch.enable_grad():
            torch.nn.functional.cross_entropy(model.logits(probes).float(), targets).backward()
            for name, parameter in working.items():
                exact[name].grad, parameter.grad = parameter.grad.float(), None
            torch.nn.utils.clip_grad_norm_(exact.values(), 1.0)
            optimiser.step()
            for name, parameter in working.items():
                parameter.data.copy_(exact[name])
        progress((step + 1) / len(steps))
    return {name: parameter.detach().cpu() for name, parameter in working.items()}


def _narrow_head(model: MaskedLM, seen: set[int]) -> dict[int, int]:
    """Has the copy predict only the pieces seen and the commonest others; returns each piece's column."""
    head = model.network.get_output_embeddings()
    kept = sorted(seen | set(range(min(_RIVAL_PIECES, len(head.weight)))))
    head.weight = torch.nn.Parameter(head.weight[kept], requires_grad=False)
    if head.bias is not None:
        head.bias = torch.nn.Parameter(head.bias[kept], requires_grad=False)
    return {piece: column for column, piece in enumerate(kept)}


Row = tuple[list[int], list[int]]


def _schedule(rows: list[Row], pieces: int, rng: random.Random) -> list[list[Row]]:
    """Batches of like length, epoch after epoch, until about this many pieces are read."""
    steps = []
    for _ in range(_MOST_EPOCHS):
        order = sorted(rows, key=lambda row: len(row[1]) * rng.uniform(0.85, 1.15))
        epoch = [order[start : start + _BATCH_ROWS] for start in range(0, len(order), _BATCH_ROWS)]
        rng.shuffle(epoch)
        for batch in epoch:
            steps.append(batch)
            pieces -= len(batch) * max(len(prefix) + len(ids) + 2 for prefix, ids in batch)
            if pieces < 0:
                return steps
    return steps


def _masked(
    model: MaskedLM, prefix: list[int], ids: list[int], rng: random.Random
) -> tuple[Probe, list[int]]:
    positions = sorted(rng.sample(range(len(ids)), max(1, round(_MASKED_SHARE * len(ids)))))
    hidden = [model.pieces.mask if position in positions else piece for position, piece in enumerate(ids)]
    return model.framed(hidden, positions, prefix), [ids[position] for position in positions]
