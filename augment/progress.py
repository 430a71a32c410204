from collections.abc import Callable

Progress = Callable[[float], object]
"""Told the share done, from 0 to 1, between small batches. Raising from it stops the work."""


def silent(share: float) -> None:
    """The progress of work that nobody watches."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one step, reported as the stretch from `start` to `end` of the whole."""
    return lambda share: progress(start + share * (end - start))
