"""Which forms each English word has, from the shipped tables."""

from functools import lru_cache
from pathlib import Path

from augment.text.tables import read_table

DATA = Path(__file__).parent / "data"
READINGS = DATA / "readings.tsv.gz"
INFLECTIONS = DATA / "inflections.tsv.gz"
COMPOUNDS = DATA / "compounds.tsv.gz"


def _by_tag(table: Path, word: str) -> dict[str, str]:
    return dict(entry.split(":") for entry in read_table(table).get(word, "").split())


@lru_cache(maxsize=50_000)
def readings(word: str) -> dict[str, str]:
    """The lemma of a lower-case word under each Penn tag that it can have."""
    return _by_tag(READINGS, word)


@lru_cache(maxsize=50_000)
def inflections(lemma: str) -> dict[str, str]:
    return _by_tag(INFLECTIONS, lemma)
