"""Finds the stretches of a text that are not prose, or that the user asked to keep."""

import re
from collections.abc import Iterable
from functools import lru_cache

from augment.text.tokens import Span

TYPED_MASK = "[MASK]"

_ARMS = r"[moOvdbqpσφψεノﾉヽヾゞ٩۶وง੭っつシｼ彡ー\\/＼／]{0,3}"
_FACE_PART = r"[_＿^＾´｀`ωДд∀▽∇▿°゜ﾟ˘ᴗ◕≧≦><＞＜;；*＊・･ﾛ艸꒳•◡‿˙ಠ-]"
_FACE = rf"(?=[^()（）]{{0,14}}{_FACE_PART})(?![^()（）]{{0,14}}\w{{4}})[^()（）]{{1,15}}"
_STREET = "Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Drive|Dr"

# Each pattern has a cheap test that most texts fail, and bounded repeats, so that none can run away.
_PATTERNS = [
    (re.compile(hint), re.compile(pattern))
    for hint, pattern in [
        (r"://|www\.", r"(?:[a-z]{2,8}://|www\.)[^\s<>\"、。「」（）]+"),
        (r"\w\.[a-z]{2}", r"[A-Za-z0-9_-]{1,63}(?:\.[A-Za-z0-9_-]{1,63})+(?:/[!-~]*)?"),
        (r"[@＠]", r"[A-Za-z0-9._%+-]{0,64}[@＠]\w[\w.-]*"),
        (r"[#＃]", r"[#＃]\w+"),
        (r"<", r"</?[A-Za-z][^<>\n]{0,200}>"),
        (r"\]", r"\[MASK\]|\[UNK\]|\]\([^()\s]{1,500}\)"),
        (r"`", r"`[^`\n]{1,200}`"),
        (r"\{", r"\{[\w. ]{1,60}\}"),
        (r"\\", r"[A-Za-z]:\\\S+|\\[nrt]"),
        (r"[:&][\w#]", r":[a-z_]{2,40}:|&(?:amp;){0,3}#?\w{1,8};"),
        (r"[(（]", rf"{_ARMS}[(（]{_FACE}[)）]{_ARMS}"),
        (r"[(（]", r"[(（](?:[笑泣汗涙怒爆]|(\w)[^()（）]\1)[)）]"),
        (r"\d", r"[$€£¥￥]?\d+(?:[.,:/-]\d+)*[%％]?"),
        (r"\d ", rf"\b\d{{1,6}}\w? (?i:(?:\w{{1,20}} ){{1,3}}(?:{_STREET}))\b"),
    ]
]  # fmt: skip
_ANY_HINT = re.compile(r"[@＠#＃<\]`{\\:&(（\d]|\.\w")


@lru_cache(maxsize=64)
def _phrase_pattern(phrases: tuple[str, ...]) -> re.Pattern[str]:
    def bounded(phrase: str) -> str:
        body = r"\s+".join(map(re.escape, phrase.split()))
        return rf"(?<![A-Za-z]){body}" if phrase[0].isascii() and phrase[0].isalpha() else body

    # A lookahead, so that phrases which overlap are all found.
    longest_first = sorted(phrases, key=len, reverse=True)
    return re.compile(f"(?=({'|'.join(map(bounded, longest_first))}))", re.IGNORECASE)


def sealed_spans(text: str, protect: Iterable[str], *, patterns: bool) -> list[Span]:
    spans: list[Span] = []
    if patterns and _ANY_HINT.search(text):
        for hint, pattern in _PATTERNS:
            if hint.search(text):
                spans += [match.span() for match in pattern.finditer(text)]
    if phrases := tuple(phrase.strip() for phrase in protect if phrase.strip()):
        spans += [match.span(1) for match in _phrase_pattern(phrases).finditer(text)]
    return spans
