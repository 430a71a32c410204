"""Between text and a masked LM's pieces, such that a mask covers one word exactly."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from augment.models.questions import Gap
from augment.text.japanese.mecab import readable
from augment.text.tokens import Span

_WORD_START = "▁"
# A character that merges with no other. Put before a fragment, it takes the word-start mark on itself.
_DECOY = "☃"


def _stretches(gap: Gap) -> list[Span]:
    edges = [0, *(offset for span in gap.masks for offset in span), len(gap.text)]
    return list(zip(edges[::2], edges[1::2], strict=True))


class Pieces:
    """Not safe under threads: use it inside a turn."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self.mask: int = tokenizer.mask_token_id
        self.padding: int = tokenizer.pad_token_id or 0
        self.opening, self.closing = tokenizer.cls_token_id, tokenizer.sep_token_id
        self._special = frozenset(tokenizer.all_special_ids)
        self.spelling = cache(self._spelling)
        self._splits_words = bool(getattr(tokenizer, "do_word_tokenize", False))
        self._decoy = self.encode([_DECOY])[0]
        self._marks_word_starts = tokenizer.convert_ids_to_tokens(self._decoy[0]).startswith(_WORD_START)

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        return (
            self._tokenizer(list(map(readable, texts)), add_special_tokens=False)["input_ids"]
            if texts
            else []
        )

    def encode_words(self, words: Sequence[str]) -> list[list[int]]:
        """Each word's pieces as it would have them inside a sentence."""
        if self._marks_word_starts:
            ids = self.encode([_DECOY + " " * word.isascii() + word for word in words])
            return [row[len(self._decoy) :] for row in ids]
        return self.encode([f" {word.lower()}" for word in words])

    def _spelling(self, piece: int) -> tuple[str, bool]:
        """A piece's text, empty for one that is no text, and whether it only continues a word."""
        token = "" if piece in self._special else self._tokenizer.convert_ids_to_tokens(piece) or ""
        text = self._tokenizer.convert_tokens_to_string([token.removeprefix("##")]).strip() if token else ""
        unreadable = re.search(r"[\ufffd▁Ġ\s]|##|\[unused|<unused", text) or not text.isprintable()
        return "" if unreadable else text, token.startswith("##")

    def around(self, gaps: Sequence[Gap]) -> list[list[list[int]]]:
        """For each gap, the pieces before, between and after its masks."""
        if self._splits_words:
            return [self._around_words(readable(gap.text), _stretches(gap)) for gap in gaps]
        decoy, skipped = (_DECOY, len(self._decoy)) if self._marks_word_starts else ("", 0)
        # A mask stands for a word together with the space before it.
        fragments = [
            (decoy if number else "") + gap.text[start:end].removesuffix(" ")
            for gap in gaps
            for number, (start, end) in enumerate(_stretches(gap))
        ]
        encoded = iter(self.encode(fragments))
        return [
            [next(encoded) or self._bare_start(gap), *(next(encoded)[skipped:] for _ in gap.masks)]
            for gap in gaps
        ]

    def _bare_start(self, gap: Gap) -> list[int]:
        """Japanese mostly begins with the word-start mark as a piece of its own."""
        needed = self._marks_word_starts and not gap.text[slice(*gap.masks[0])].isascii()
        return self._tokenizer.convert_tokens_to_ids([_WORD_START]) if needed else []

    def _around_words(self, text: str, stretches: Sequence[Span]) -> list[list[int]]:
        """For tokenizers that run MeCab first, which must see the whole sentence to split it as in training.

        They give no offsets, so places are counted in the normalised letters that their words consist of.
        """
        tokenizer = self._tokenizer
        words = ["".join(word.split()) for word in tokenizer.word_tokenizer.tokenize(text)]
        letters = "".join(words)
        ends = list(accumulate(map(len, words)))

        def place(offset: int) -> int:
            normalised = unicodedata.normalize("NFKC", text[:offset])
            return len("".join((normalised.lower() if tokenizer.do_lower_case else normalised).split()))

        def pieces(start: int, stop: int) -> list[int]:
            cuts = sorted({start, stop, *(end for end in ends if start < end < stop)})
            split = [
                piece
                for a, b in pairwise(cuts)
                for piece in tokenizer.subword_tokenizer.tokenize(letters[a:b])
            ]
            return tokenizer.convert_tokens_to_ids(split)

        return [pieces(place(start), place(end)) for start, end in stretches]
