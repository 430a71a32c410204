"""One training rule for every network and every arm: small batches until validation stops improving."""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby, islice

import numpy as np
import torch

from augment.models.turns import turn
from augment.progress import Progress

BATCH_ROWS = 32
BATCHES_PER_BUCKET = 8
# Checks are spaced by the sample's own size, so added rows buy no extra updates between them.
MIN_CHECK_UPDATES, MAX_CHECK_UPDATES = 15, 100
PATIENCE = 5
MAX_CHECKS = 100
UPDATES_PER_TURN = 5
PREDICTION_BATCH_ROWS = 128


@contextmanager
def seeded_turn(random: np.random.Generator) -> Iterator[None]:
    """Torch's generator is global, so borrow it only while no other thread can compute."""
    with turn(), torch.random.fork_rng(devices=[]):
        torch.manual_seed(int(random.integers(2**62)))
        yield


def training_batches(lengths: np.ndarray, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Endless epochs of batches whose rows are of similar length, so that little is padding."""
    while True:
        order = random.permutation(len(lengths))
        for bucket in np.array_split(order, max(1, round(len(order) / (BATCH_ROWS * BATCHES_PER_BUCKET)))):
            by_length = bucket[np.argsort(lengths[bucket], kind="stable")]
            batches = np.array_split(by_length, max(1, round(len(bucket) / BATCH_ROWS)))
            yield from (batches[index] for index in random.permutation(len(batches)))


def unpadded_outputs(
    lengths: Sequence[int], forward: Callable[[list[int]], torch.Tensor], progress: Progress
) -> list[torch.Tensor]:
    """Run rows of equal length together, so that no row's answer depends on its neighbours."""
    outputs: dict[int, torch.Tensor] = {}
    for _, alike in groupby(sorted(range(len(lengths)), key=lengths.__getitem__), key=lengths.__getitem__):
        while batch := list(islice(alike, PREDICTION_BATCH_ROWS)):
            progress(len(outputs) / len(lengths))
            with turn(), torch.no_grad():
                outputs.update(zip(batch, forward(batch), strict=True))
    return [outputs[index] for index in range(len(lengths))]


def train(
    network: torch.nn.Module,
    batch_loss: Callable[[np.ndarray], torch.Tensor],
    validation_loss: Callable[[], float],
    *,
    lengths: np.ndarray,
    sample_rows: int,
    learning_rate: float,
    random: np.random.Generator,
    progress: Progress,
) -> None:
    """Leave `network` in evaluation mode with the weights that did best on validation.

    An infinite validation loss says that learning has not begun, and uses up no patience.
    """
    optimiser = torch.optim.Adam(network.parameters(), learning_rate, fused=True)
    batches = training_batches(lengths, random)
    check_updates = min(max(sample_rows // BATCH_ROWS, MIN_CHECK_UPDATES), MAX_CHECK_UPDATES)
    best_loss, best_check, best_weights = np.inf, 0, network.state_dict()
    for check in range(MAX_CHECKS):
        network.train()
        for _ in range(check_updates // UPDATES_PER_TURN):
            # The number of checks is not known beforehand, so the share only approaches 1.
            progress(check / (check + PATIENCE))
            with seeded_turn(random):
                for batch in islice(batches, UPDATES_PER_TURN):
                    optimiser.zero_grad()
                    batch_loss(batch).backward()
                    optimiser.step()
        network.eval()
        if (loss := validation_loss()) < best_loss or best_loss == np.inf:
            best_loss, best_check, best_weights = loss, check, copy.deepcopy(network.state_dict())
        elif check - best_check >= PATIENCE:
            break
    network.load_state_dict(best_weights)
