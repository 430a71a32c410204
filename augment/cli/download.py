"""Fetch models and data sets ahead of time, so that everything works offline afterwards."""

import argparse
import sys

from augment.cli.progress import progress_bar
from augment.data.catalogue import CATALOGUE, download, find_entry, is_available
from augment.data.downloads import data_folder
from augment.errors import AugmentError
from augment.messages import message

MODELS = "models"
DATA = "data"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help=f'"{MODELS}", "{DATA}" for every data set, or a data set\'s name (default: {MODELS} {DATA})',
    )
    parser.add_argument("--list", action="store_true", help="show the data sets, and fetch nothing")


def _terms(name: str) -> str:
    entry = find_entry(name)
    return f"{entry.credit}; {entry.licence or message('data.no_licence')}"


def _list() -> None:
    for name, entry in CATALOGUE.items():
        state = message("data.here" if is_available(name) else "data.not_here")
        size = message("data.size", rows=entry.rows, classes=len(entry.classes))
        print(f"{name:<19}{entry.language}  {state:<10}{size:<25}{_terms(name)}")
    print(message("data.folder", path=data_folder()))


def _fetch_models() -> None:
    from augment.models import download_default_models

    for name in download_default_models(progress_bar):
        print(message("data.ready", name=name))


def _fetch_set(name: str) -> None:
    with progress_bar(name) as progress:
        download(name, progress)
    print(message("data.ready", name=f"{name} ({_terms(name)})"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.list:
        _list()
        return 0
    # The eight WRIME sets share one file.
    every_set = {entry.files: name for name, entry in reversed(CATALOGUE.items()) if entry.downloadable}
    wanted: list[str] = []
    for name in arguments.names or [MODELS, DATA]:
        wanted += (
            reversed(every_set.values())
            if name == DATA
            else [name if name == MODELS else find_entry(name).name]
        )
    failed = False
    for name in dict.fromkeys(wanted):
        try:
            _fetch_models() if name == MODELS else _fetch_set(name)
        except AugmentError as error:
            print(f"augment: {error}", file=sys.stderr)
            failed = True
    return int(failed)
