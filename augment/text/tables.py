"""The shipped word tables: gzipped lines of `key<TAB>value`, which load in a few milliseconds."""

import gzip
from collections.abc import Mapping
from functools import cache
from pathlib import Path


def word_set(words: str) -> frozenset[str]:
    """A short list written in the code, its words set apart by white space."""
    return frozenset(words.split())


@cache
def read_table(path: Path) -> dict[str, str]:
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)


def write_table(path: Path, table: Mapping[str, str]) -> None:
    lines = "".join(f"{key}\t{value}\n" for key, value in sorted(table.items()))
    path.write_bytes(gzip.compress(lines.encode(), mtime=0))
