"""Real texts for the benchmarks, from the folder that AUGMENT_DATA_DIR names, and their table output."""

import os
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from augment.data.catalogue import load_labelled
from augment.lab.report import markdown_table
from augment.text.tokens import Language

_FILES = {"massive_ja": "massive_ja/train.tsv", "chabsa": "chabsa/sentences.tsv"}
SETS: dict[Language, tuple[str, ...]] = {
    "en": ("sst2", "cr", "subj", "trec", "pc"),
    "ja": ("wrime_sample", "massive_ja", "chabsa"),
}
# Other than the seeds that the methods were developed with.
_SEED = 2027


def labelled_rows(name: str) -> tuple[list[str], list[str]]:
    """A set's distinct training texts in a fixed random order, and their labels."""
    data = load_labelled(str(Path(os.environ["AUGMENT_DATA_DIR"]) / _FILES[name]) if name in _FILES else name)
    rows = list(dict(zip(data.texts, data.labels, strict=True)).items())
    random.Random(_SEED).shuffle(rows)
    return [text for text, _ in rows], [label for _, label in rows]


def mixed_texts(language: Language, count: int) -> list[str]:
    """Equally many from each of the language's sets, taking turns."""
    sets = [labelled_rows(name)[0] for name in SETS[language]]
    return [text for texts in zip(*sets, strict=False) for text in texts][:count]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(markdown_table(header, rows))
