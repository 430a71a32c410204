"""What a masked LM is asked, and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple

from augment.text.tokens import Span


class Gap(NamedTuple):
    """What belongs at each of the first `asked` masks, with all of them hidden?"""

    text: str
    masks: Sequence[Span]
    asked: int = 1
    prefix: str = ""
    """Put before the text, and never out of the window."""


class Guess(NamedTuple):
    word: str
    probability: float
    continues_word: bool
    relatedness: float
    """The cosine between this piece's embedding and that of the hidden word."""
