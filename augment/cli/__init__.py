"""Mizumashi: text data augmentation for Japanese and English."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from augment.errors import AugmentError

COMMANDS = ("app", "text", "file", "compare", "advise", "download")
INTERRUPTED = 130
PIPE_CLOSED = 141


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="augment", description=__doc__)
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    # Importing only the chosen command keeps the quick ones quick.
    for name in [argv[0]] if argv and argv[0] in COMMANDS else COMMANDS:
        command = import_module(f"augment.cli.{name}")
        subparser = subparsers.add_parser(name, help=command.__doc__, description=command.__doc__)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would otherwise get a code page that lacks emoji.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    argv = sys.argv[1:] if argv is None else argv
    try:
        arguments = _parser(argv).parse_args(argv)
        status = arguments.run(arguments) or 0
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on exit, which would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (AugmentError, OSError) as error:
        print(f"augment: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return status
