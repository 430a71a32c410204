"""What a masked LM is asked, and what it answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from augment.text.tokens import Span


class Gap(NamedTuple):
    """What belongs at each of the first `asked` masks, with all of them hidden?"""

    text: str
    masks: Sequence[Span]
    asked: int = 1
    top: int = 128
    """How many guesses are wanted for each."""
    prefix: str = ""
    """Put before the text, and never out of the window."""


class Guess(NamedTuple):
    word: str
    probability: float
    continues_word: bool
    relatedness: float
    """The cosine between this piece's embedding and that of the hidden word."""


class Guesses(NamedTuple):
    """A mask's likeliest pieces, best first. In columns, since few of them are ever looked at."""

    pieces: NDArray[np.int64]
    spellings: Sequence[tuple[str, bool]]
    probabilities: NDArray[np.float32]
    relatedness: NDArray[np.float32]

    def ranked(self, merits: NDArray[np.floating]) -> Iterator[Guess]:
        """Those that are text, by falling merit. A merit of minus infinity leaves one out."""
        order = np.argsort(-merits, kind="stable")[: np.count_nonzero(merits > -np.inf)]
        for place in order.tolist():
            word, continues = self.spellings[place]
            if word:
                yield Guess(word, self.probabilities.item(place), continues, self.relatedness.item(place))


NO_GUESSES = Guesses(np.zeros(0, np.int64), (), np.zeros(0, np.float32), np.zeros(0, np.float32))
