"""Bytes to text."""

import re
from typing import TYPE_CHECKING

from augment.data.options import ENCODINGS
from augment.errors import AugmentError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_TWO_KANJI = re.compile("(?<![a-z])[一-鿿]{2}")


def _likelihood(match: "CharsetMatch") -> tuple[bool, bool, bool, bool]:
    """The library weighs a file as a whole, and so garbles the few Japanese rows among English ones."""
    text = str(match)
    encodings = set(match.could_be_from_charset)
    unicode = match.bom or "utf_8" in encodings
    return unicode, bool(_KANA.search(text)), bool(_TWO_KANJI.search(text)), "cp1252" in encodings


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding, which is detected unless given."""
    from charset_normalizer import from_bytes

    if encoding is None:
        # The default threshold takes kaomoji and half-width kana for garbage.
        matches = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=100, preemptive_behaviour=False)
        if not matches:
            raise AugmentError("file.unknown_encoding")
        encoding = max(matches, key=_likelihood).encoding
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise AugmentError("file.wrong_encoding", encoding=encoding, line=line) from None
    except (LookupError, ValueError):
        raise AugmentError("file.no_such_encoding", encoding=encoding) from None
    # Binary data, or UTF-16 without its mark.
    if 0 < text.count("\n\0") == text.count("\n") or 3 * text.count("\0") > len(text):
        raise AugmentError("file.unknown_encoding")
    return text, encoding
