"""What `compare` and `advise` share: their input, and tables on the terminal."""

import argparse
import sys
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from augment.cli.progress import progress_bar
from augment.cli.reading import add_reading_arguments, reading_options
from augment.data.labelled import LabelledData, TaggedData
from augment.errors import AugmentError


def comma_list(text: str) -> list[str]:
    return [item for item in map(str.strip, text.split(",")) if item]


def add_data_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("data", metavar="DATA", help="a file, or a catalogue name such as starter_ja or sst2")
    parser.add_argument(
        "--unlabelled", type=Path, metavar="FILE", help="also try this text, labelled by a teacher"
    )
    add_reading_arguments(parser)


def refuse_inputs(arguments: argparse.Namespace) -> None:
    """The output must not take the place of a file that is read."""
    output = arguments.output
    for source in filter(None, (Path(arguments.data), arguments.unlabelled)):
        if output and output.exists() and source.exists() and output.samefile(source):
            raise AugmentError("compare.output_is_input", path=output)


def read_data(arguments: argparse.Namespace) -> tuple[LabelledData | TaggedData, list[str] | None]:
    """The labelled data, and the unlabelled texts if any were given."""
    from augment.data.catalogue import CATALOGUE, load
    from augment.data.reading import read_file

    unlabelled = read_file(arguments.unlabelled).texts if arguments.unlabelled else None
    path = Path(arguments.data)
    if arguments.data in CATALOGUE or not (path.exists() or path.suffix):
        with progress_bar(f"Loading {arguments.data}") as progress:
            return load(arguments.data, progress), unlabelled
    dataset = read_file(path, **reading_options(arguments))
    for note in dataset.notes:
        print(f"augment: {note}", file=sys.stderr)
    tagged = dataset.entities is not None and not dataset.labelled_rows
    return dataset.tagged() if tagged else dataset.labelled(), unlabelled


def print_columns(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)).rstrip())
