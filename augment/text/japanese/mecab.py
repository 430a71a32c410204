"""The one MeCab tagger, made safe for any text and any thread."""

import re
import threading
from functools import cache
from pathlib import Path

import fugashi
import unidic_lite

# NUL would end the text silently, and a lone surrogate would raise.
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_lock = threading.Lock()


@cache
def _tagger() -> fugashi.Tagger:
    # Named outright, because fugashi prefers the full UniDic when that is installed.
    folder = Path(unidic_lite.DICDIR)
    return fugashi.Tagger(f'-r "{folder / "mecabrc"}" -d "{folder}"')


def morphemes(text: str) -> list[tuple[str, str]]:
    """Each morpheme's surface and its UniDic features, copied before the next parse overwrites them."""
    with _lock:
        return [(node.surface, node.feature_raw) for node in _tagger()(readable(text))]


def readable(text: str) -> str:
    return _UNREADABLE.sub("\ufffd", text)
