"""A part-of-speech tagger small enough to ship: one hidden layer over a window of five words."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from augment.text.english.forms import DATA, readings

WEIGHTS = DATA / "tagger.npz"
REACH = 2
EDGE = ""
UNSURE = "?"
"""The tag of a word whose part of speech is a close call, and which is therefore left alone."""
_LEAST_MARGIN = 1.0
_RULED_OUT = -1e4


def features(word: str) -> list[str]:
    lower = word.lower().replace("’", "'")
    if any(character.isdigit() for character in word):
        shape = "digit"
    elif word != lower:
        shape = "upper" if word.isupper() else "title"
    else:
        shape = "hyphen" if "-" in word else "lower" if word[:1].isalpha() else "symbol"
    return [f"word {lower}", f"end {lower[-3:]}", f"shape {shape}", f"tags {' '.join(readings(lower))}"]


@cache
def _model() -> tuple[dict[str, int], list[str], dict[str, NDArray[np.float32]]]:
    with np.load(WEIGHTS) as stored:
        rows = {name: row for row, name in enumerate(stored["features"].tolist())}
        names = ("embedding", "hidden", "hidden_bias", "output", "output_bias")
        weights = {name: stored[name].astype(np.float32) for name in names}
        tags = stored["tags"].tolist()
    weights["same_class"] = np.array([[one[:2] == other[:2] for other in tags] for one in tags], np.float32)
    return rows, tags, weights


@lru_cache(maxsize=50_000)
def _vector(word: str) -> bytes:
    # As bytes, because joining those is many times quicker than stacking small arrays.
    rows, _, weights = _model()
    return weights["embedding"][[rows[name] for name in features(word) if name in rows]].sum(axis=0).tobytes()


@lru_cache(maxsize=100_000)
def _is_no_name(word: str, cased: bool) -> bool:
    # The network takes short fragments such as "poor battery" for titles.
    return word.islower() and (bool(readings(word)) if cased else "JJ" in readings(word))


def tag(words: Sequence[str], *, cased: bool = False) -> list[str]:
    """With `cased`, the writer uses capitals, so a dictionary word without one is no name."""
    _, tags, weights = _model()
    edge = _vector(EDGE)
    vectors = b"".join([edge * REACH, *map(_vector, words), edge * REACH])
    windows: NDArray[np.float32] = np.ndarray(
        (len(words), len(weights["hidden"])), np.float32, vectors, strides=(len(edge), 4)
    )
    hidden = np.maximum(windows.copy() @ weights["hidden"] + weights["hidden_bias"], 0)
    scores = hidden @ weights["output"] + weights["output_bias"]
    name = tags.index("NNP")  # NNPS comes next
    scores[[row for row, word in enumerate(words) if _is_no_name(word, cased)], name : name + 2] = _RULED_OUT
    best = scores.argmax(1)
    rival = (scores + _RULED_OUT * weights["same_class"][best]).max(1)
    sure = (scores.max(1) - rival > _LEAST_MARGIN).tolist()
    return [tags[row] if is_sure else UNSURE for row, is_sure in zip(best.tolist(), sure, strict=True)]
