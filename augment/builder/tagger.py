"""Trains the English tagger on the MASC corpus."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from torch import nn

from augment.text.english.tagger import EDGE, REACH, WEIGHTS, features

Sentence = list[tuple[str, str]]
_CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")
_WIDTH, _HIDDEN, _EPOCHS, _BATCH = 24, 96, 5, 512


def _read(path: Path) -> list[Sentence]:
    sentences = []
    for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
        sentence: Sentence = []
        for item in line.split():
            word, _, tag = item.rpartition("_")
            if sentence and word.lower().replace("’", "'") in _CLITICS:
                # We keep contractions whole. A possessive then works as "his" does.
                stem, stem_tag = sentence.pop()
                sentence.append((stem + word, "PRP$" if tag == "POS" else stem_tag))
            elif word:
                sentence.append((word, tag if tag[:1].isalpha() else "," if tag == "," else "."))
        if sentence:
            sentences.append(sentence)
    return sentences


def _uncased(sentence: Sentence) -> Sentence:
    """As many corpora come: in lower case, without punctuation."""
    return [(word.lower(), tag) for word, tag in sentence if tag[0].isalpha()]


def write_tagger(nltk_data: Path) -> dict[str, float]:
    """Returns the accuracy on every tenth document, which is held out."""
    documents = [_read(path) for path in sorted((nltk_data / "corpora/masc_tagged").glob("*/*.txt"))]
    held_out = [sentence for document in documents[::10] for sentence in document]
    training = [sentence for at, document in enumerate(documents) if at % 10 for sentence in document]
    counts = Counter(name for sentence in training for word, _ in sentence for name in features(word))
    names = ["", *sorted({name for name, count in counts.items() if count > 2} | set(features(EDGE)))]
    rows = {name: row for row, name in enumerate(names)}
    tags = sorted(tag for tag, count in Counter(tag for s in training for _, tag in s).items() if count > 100)
    training += map(_uncased, random.Random(0).sample(training, len(training) // 2))

    def encode(sentences: list[Sentence]) -> tuple[torch.Tensor, torch.Tensor]:
        edge = [(EDGE, "")] * REACH
        stream = [pair for sentence in sentences for pair in edge + sentence] + edge
        known = {
            word: [rows.get(name, 0) for name in features(word)] for word in {word for word, _ in stream}
        }
        windows = (
            torch.tensor([known[word] for word, _ in stream]).unfold(0, 2 * REACH + 1, 1).transpose(1, 2)
        )
        targets = torch.tensor([tags.index(tag) if tag in tags else -1 for _, tag in stream[REACH:-REACH]])
        return windows[targets >= 0], targets[targets >= 0]

    torch.manual_seed(0)
    embedding = nn.Embedding(len(names), _WIDTH, padding_idx=0)
    embedding.weight.data *= 0.1
    hidden, output = nn.Linear(_WIDTH * (2 * REACH + 1), _HIDDEN), nn.Linear(_HIDDEN, len(tags))

    def predict(windows: torch.Tensor) -> torch.Tensor:
        return output(hidden(embedding(windows).sum(2).flatten(1)).relu())

    windows, targets = encode(training)
    optimiser = torch.optim.AdamW(nn.ModuleList([embedding, hidden, output]).parameters(), fused=True)
    steps = _EPOCHS * (len(targets) // _BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 8e-3, total_steps=steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(targets)).split(_BATCH):
            inputs = windows[batch]
            # Hiding some words teaches it to tag those that it has never seen.
            inputs[..., 0] *= torch.rand(inputs.shape[:2]) > 0.12
            optimiser.zero_grad()
            nn.functional.cross_entropy(predict(inputs), targets[batch]).backward()
            optimiser.step()
            schedule.step()
    weights = {
        "embedding": embedding.weight,
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "output": output.weight.T,
        "output_bias": output.bias,
    }
    arrays = {name: value.detach().half().contiguous().numpy() for name, value in weights.items()}
    np.savez_compressed(WEIGHTS, features=np.array(names), tags=np.array(tags), **arrays)
    tests = {"as written": encode(held_out), "uncased": encode(list(map(_uncased, held_out)))}
    return {name: (predict(x).argmax(1) == y).float().mean().item() for name, (x, y) in tests.items()}
