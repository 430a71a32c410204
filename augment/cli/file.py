"""Augment a file: every original, and new rows that say where they came from."""

import argparse
import os
import signal
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from augment.cli.progress import progress_bar
from augment.cli.reading import add_reading_arguments, reading_options
from augment.data.dataset import Dataset
from augment.data.files import output_format, read_unlabelled, refuse_overwriting, with_settings
from augment.data.output import Output
from augment.data.reading import read_file, read_stream
from augment.data.recipe import MAX_RECIPE_BYTES, Recipe
from augment.data.run import Run
from augment.data.writing import OUTPUT_FORMATS, replacing, write_file
from augment.errors import AugmentError
from augment.methods import METHODS
from augment.scoring import SCORES

PIPE = "-"
NO_METHOD = "none"
# Each worker holds its own lexicon, and one process writes for them all.
_MOST_DEFAULT_JOBS = 4
_SETTINGS = (
    "n",
    "alpha",
    "masks",
    "language",
    "model",
    "protect",
    "seed",
    "score",
    "as_published",
    "balance",
)


def _methods(value: str) -> list[str]:
    names = [name.strip() for name in value.split(",")]
    if unknown := [name for name in names if name not in (*METHODS, NO_METHOD)]:
        raise argparse.ArgumentTypeError(f"no method {unknown[0]!r}; choose from {', '.join(METHODS)}")
    return names


def _threshold(value: str) -> tuple[str, float]:
    name, _, minimum = value.partition("=")
    try:
        return SCORES[SCORES.index(name)], float(minimum)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected SCORE=NUMBER, with one of {', '.join(SCORES)}") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    either = argparse.BooleanOptionalAction
    parser.add_argument(
        "input", metavar="IN", help="CSV, TSV, Excel, JSON Lines, CoNLL or text; - for a pipe"
    )
    parser.add_argument("-o", "--output", metavar="OUT", default=PIPE, help="default: standard output")
    parser.add_argument(
        "--format",
        dest="output_format",
        choices=OUTPUT_FORMATS,
        help="default: by OUT's suffix, or as the input",
    )
    parser.add_argument(
        "--recipe", metavar="FILE", help="start from these settings; other options override them"
    )
    parser.add_argument("--save-recipe", metavar="FILE", help="save the settings of this run")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes for a large file without a model")
    parser.add_argument("-q", "--quiet", action="store_true", help="print no summary")

    group = parser.add_argument_group("making new rows")
    group.add_argument(
        "--method",
        "--methods",
        type=_methods,
        action="extend",
        metavar="M[,M]",
        help=f"{', '.join(METHODS)} or {NO_METHOD} (default: eda)",
    )
    group.add_argument("-n", type=int, help="new rows for each original, all methods together (default: 4)")
    group.add_argument(
        "--balance", action=either, help="instead, top up each class to the size of the largest"
    )
    group.add_argument("--seed", type=int, help="default: 0")
    group.add_argument("--alpha", type=float, help="the share of words that EDA changes (default: 0.1)")
    group.add_argument("--masks", type=int, help="words that the masked LM replaces, 1 to 5 (default: 1)")
    group.add_argument("--language", choices=["ja", "en"], help="default: decided for each row")
    group.add_argument("--model", help="a masked LM's hub name or folder")
    group.add_argument("--protect", action="append", metavar="PHRASE", help="leave alone (may be repeated)")
    group.add_argument("--score", action=either, help="add similarity and fluency, which needs the models")
    group.add_argument(
        "--min",
        type=_threshold,
        action="append",
        metavar="SCORE=X",
        help="such as similarity=0.9 (may be repeated)",
    )
    group.add_argument("--as-published", action=either, help="the published methods, without the guards")

    group = parser.add_argument_group("adding unlabelled text")
    group.add_argument("--unlabelled", "--unlabeled", metavar="FILE", help="texts for the teacher to label")
    group.add_argument("--unlabelled-column", metavar="NAME", help="that file's text column")
    group.add_argument(
        "--min-confidence", type=float, metavar="X", help="leave out less certain labels, 0 to 1"
    )
    add_reading_arguments(parser)


def _recipe(arguments: argparse.Namespace) -> Recipe:
    recipe = Recipe()
    if arguments.recipe:
        with Path(arguments.recipe).open("rb") as stream:
            recipe = Recipe.from_json(stream.read(MAX_RECIPE_BYTES + 1))
    given: dict[str, Any] = {name: getattr(arguments, name) for name in (*_SETTINGS, "min_confidence")}
    given["methods"] = arguments.method and [name for name in arguments.method if name != NO_METHOD]
    given["thresholds"] = arguments.min and {**recipe.thresholds, **dict(arguments.min)}
    settings = {name: value for name, value in given.items() if value is not None}
    return with_settings(recipe, **settings, **reading_options(arguments))


def _read(source: str, recipe: Recipe) -> Dataset:
    if source == PIPE:
        return read_stream(sys.stdin.buffer, "", recipe.reading)
    return read_file(source, **vars(recipe.reading))


def _default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_DEFAULT_JOBS)


def _guard_inputs(arguments: argparse.Namespace) -> None:
    source = "/dev/stdin" if arguments.input == PIPE else arguments.input
    inputs = [source, arguments.unlabelled]
    if arguments.output != PIPE:
        refuse_overwriting(arguments.output, [*inputs, arguments.recipe])
    if arguments.save_recipe:
        refuse_overwriting(arguments.save_recipe, inputs)
        if Path(arguments.save_recipe).resolve() == Path(arguments.output).resolve():
            raise AugmentError("file.same_output", name=arguments.output)


def run(arguments: argparse.Namespace) -> None:
    recipe = _recipe(arguments)
    piped = arguments.output == PIPE
    format = arguments.output_format or (None if piped else output_format(arguments.output))
    if format == "xlsx" and piped and sys.stdout.isatty():
        raise AugmentError("file.excel_on_terminal")
    _guard_inputs(arguments)
    dataset = _read(arguments.input, recipe)
    format = format or {"xlsx": "tsv", "lines": "tsv"}.get(dataset.origin.format, dataset.origin.format)
    unlabelled = arguments.unlabelled and read_unlabelled(arguments.unlabelled, arguments.unlabelled_column)
    if not arguments.quiet:
        print(*dataset.description, *dataset.notes, sep="\n", file=sys.stderr)
    work = Run(dataset, recipe, unlabelled or None)

    # Being told to end is handled like Ctrl-C, which removes the unfinished file.
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with (
            nullcontext(sys.stdout.buffer) if piped else replacing(arguments.output) as stream,
            progress_bar("Augmenting") as progress,
        ):
            new_rows = work.new_rows(progress, arguments.jobs or _default_jobs())
            summary = Output(work).write(stream, new_rows, format, for_pipe=piped)
    finally:
        signal.signal(signal.SIGTERM, earlier)
    if arguments.save_recipe:
        write_file(arguments.save_recipe, recipe.to_json().encode(errors="backslashreplace"))
    if not arguments.quiet:
        print(summary, file=sys.stderr)
