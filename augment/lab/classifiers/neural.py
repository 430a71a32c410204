"""The EDA paper's two networks."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from augment.lab.classifiers.pieces import PieceVectors
from augment.lab.classifiers.training import seeded_turn, train, unpadded_outputs
from augment.lab.splits import Row
from augment.progress import Progress, silent

HIDDEN_UNITS = 20


def _beyond_end(vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
    return (torch.arange(vectors.shape[1]) >= lengths[:, None])[:, :, None]


class Convolution(nn.Module):
    """128 filters of width 5, ReLU, and the maximum over the text."""

    features = 128
    learning_rate = 0.001

    def __init__(self, width: int) -> None:
        super().__init__()
        self.filters = nn.Linear(5 * width, self.features)

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        # The same as Conv1d, in half the time on a processor.
        width = vectors.shape[2]
        responses = self.filters(
            nn.functional.pad(vectors, (0, 0, 2, 2)).flatten(1).unfold(1, 5 * width, width)
        )
        return responses.masked_fill(_beyond_end(vectors, lengths), 0).max(dim=1).values.relu()


class Recurrence(nn.Module):
    """BiLSTM 64, dropout, BiLSTM 32, dropout, read at the end of each direction."""

    features = 64
    learning_rate = 0.002

    def __init__(self, width: int) -> None:
        super().__init__()
        self.lower = nn.LSTM(width, 64, bidirectional=True, batch_first=True)
        self.upper = nn.LSTM(128, 32, bidirectional=True, batch_first=True)
        self.dropout = nn.Dropout(0.5)

    def forward(self, vectors: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        lower = self.dropout(self.lower(vectors)[0]).masked_fill(_beyond_end(vectors, lengths), 0)
        forwards, backwards = self.upper(lower)[0].chunk(2, dim=2)
        return self.dropout(
            torch.cat([forwards[torch.arange(len(lengths)), lengths - 1], backwards[:, 0]], dim=1)
        )


class Network(nn.Module):
    def __init__(self, body: Convolution | Recurrence, classes: int, pieces: PieceVectors) -> None:
        super().__init__()
        self.pieces = pieces
        self.body = body
        self.hidden = nn.Linear(body.features, HIDDEN_UNITS)
        self.output = nn.Linear(HIDDEN_UNITS, classes)

    def forward(self, sequences: Sequence[list[int]]) -> torch.Tensor:
        """The last hidden layer."""
        vectors = pad_sequence(list(self.pieces.vectors(sequences)), batch_first=True)
        return self.hidden(self.body(vectors, torch.tensor([len(ids) for ids in sequences]))).relu()


class TrainedNetwork:
    def __init__(self, network: Network, progress: Progress) -> None:
        self._network = network
        self._progress = progress

    def last_layer(self, texts: Sequence[str], progress: Progress) -> tuple[np.ndarray, np.ndarray]:
        """Each text's last hidden layer, and its predicted class."""
        hidden, logits = _outputs(self._network, texts, progress)
        return hidden.numpy(), logits.argmax(dim=1).numpy()

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        return self.last_layer(texts, self._progress)[1]


def _outputs(network: Network, texts: Sequence[str], progress: Progress) -> tuple[torch.Tensor, torch.Tensor]:
    ids = network.pieces.ids(texts)
    rows = unpadded_outputs(list(map(len, ids)), lambda batch: network([ids[i] for i in batch]), progress)
    hidden = torch.stack(rows)
    return hidden, network.output(hidden).detach()


class NeuralClassifier:
    def __init__(self, architecture: str, progress: Progress) -> None:
        self._body = Convolution if architecture == "cnn" else Recurrence
        self._pieces = PieceVectors(progress)

    def fit(
        self, sample: Sequence[Row], added: Sequence[Row], seed: int, progress: Progress
    ) -> TrainedNetwork:
        rows = [row for row in (*sample, *added) if row.fold != 0]
        ids, labels = self._pieces.ids([row.text for row in rows]), torch.tensor([row.label for row in rows])
        held = [row for row in sample if row.fold == 0] or sample
        random = np.random.default_rng(seed)
        with seeded_turn(random):
            network = Network(
                self._body(self._pieces.width), max(row.label for row in sample) + 1, self._pieces
            )

        def batch_loss(batch: np.ndarray) -> torch.Tensor:
            return nn.functional.cross_entropy(
                network.output(network([ids[i] for i in batch])), labels[batch]
            )

        def validation_loss() -> float:
            logits = _outputs(network, [row.text for row in held], silent)[1]
            truth = nn.functional.one_hot(torch.tensor([row.label for row in held]), logits.shape[1])
            # The Brier score: unlike cross-entropy, a few confident errors do not end training early.
            return float(((logits.softmax(dim=1) - truth) ** 2).sum())

        train(
            network,
            batch_loss,
            validation_loss,
            lengths=np.array(list(map(len, ids))),
            sample_rows=len(sample),
            learning_rate=self._body.learning_rate,
            random=random,
            progress=progress,
        )
        return TrainedNetwork(network, lambda _: progress(1.0))
