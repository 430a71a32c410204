"""What a masked LM is asked, and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple

from augment.text.tokens import Span


class Gap(NamedTuple):
    """What belongs at the first mask, with the others hidden too?"""

    text: str
    masks: Sequence[Span]
    prefix: str = ""
    """Put before the text, and never out of the window."""


class Guess(NamedTuple):
    word: str
    probability: float
    continues_word: bool
