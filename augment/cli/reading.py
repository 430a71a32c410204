"""The options of every command that reads a file."""

import argparse
from dataclasses import fields
from typing import Any

from augment.data.options import INPUT_FORMATS, ReadOptions


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading the input", "Each is worked out from the file unless given.")
    either = argparse.BooleanOptionalAction
    group.add_argument("--text-column", metavar="NAME", help="a column's name, or its position from 1")
    group.add_argument("--label-column", metavar="NAME", help='the same; "" says that there is none')
    group.add_argument("--entity-column", metavar="NAME", help="the column of entity spans")
    group.add_argument("--input-format", dest="format", choices=INPUT_FORMATS)
    group.add_argument("--encoding", help="such as utf-8, cp932 or utf-16")
    group.add_argument("--sheet", metavar="NAME", help="the Excel sheet (default: the longest)")
    group.add_argument("--header", action=either, help="whether the first row names the columns")
    group.add_argument("--quotes", action=either, help='whether "…" wraps a cell, or belongs to the text')


def reading_options(arguments: argparse.Namespace) -> dict[str, Any]:
    given = {each.name: getattr(arguments, each.name) for each in fields(ReadOptions)}
    return {name: value for name, value in given.items() if value is not None}
