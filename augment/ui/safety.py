"""Users' text stays text, and failures become messages."""

import errno
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from augment.errors import AugmentError
from augment.ui.language import t

_log = logging.getLogger(__name__)

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds addresses, :shortcodes: and arrows after it has read the escapes. A word joiner,
# which has no width, keeps it from seeing them.
_FOUND_AFTER_ESCAPES = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", re.IGNORECASE)


def escape_markdown(text: object) -> str:
    """Text that shows literally, on one line, wherever Streamlit renders Markdown."""
    line = " ".join(str(text).split())
    return _PUNCTUATION.sub(r"\\\g<0>", _FOUND_AFTER_ESCAPES.sub("\u2060", line))


def explain(error: Exception) -> AugmentError:
    """What to tell the visitor about a failure. The details of an unexpected one go to the log."""
    if isinstance(error, AugmentError):
        return error
    _log.error("A page failed", exc_info=error)
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return AugmentError("app.disk_full")
    if isinstance(error, MemoryError):
        return AugmentError("app.out_of_memory")
    return AugmentError("app.unexpected")


def error_text(error: AugmentError) -> str:
    """The error in the visitor's language, as Markdown."""
    return escape_markdown(t(error.key, **error.values))


def show_error(error: Exception) -> None:
    st.error(error_text(explain(error)), icon=":material/error:")


@contextmanager
def friendly_errors() -> Iterator[None]:
    """Show a failure of the block as a message, and go on with the rest of the page."""
    try:
        yield
    except Exception as error:
        show_error(error)
