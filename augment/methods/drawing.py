"""Draws distinct candidates from the changes that a text allows."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from augment.methods.request import Outcome, Proposal, Request, Settings
from augment.progress import Progress
from augment.text.candidate import apply_edits
from augment.text.document import Change

Item = TypeVar("Item")
Drawer = Callable[[Request, Settings, Any], Iterable[Change]]
"""Yields whole candidates' edits for one text, lazily and never without end."""


def edit_count(alpha: float, length: int) -> int:
    """The EDA paper's n = α·l."""
    # The margin keeps 0.1 * 30 and its like from rounding down a step.
    return max(1, int(alpha * length + 1e-9))


def combinations(
    changes: list[Change], count: int, rng: random.Random, clearance: int = 0
) -> Iterator[Change]:
    """Each change in turn, joined by others at random up to `count`; then the same with fewer.

    Changes that come within `clearance` characters of each other are never joined.
    """
    rng.shuffle(changes)
    count = min(count, len(changes))
    if count > 1:
        for size in (count, count, (count + 1) // 2):
            for first in changes:
                yield _joined(first, rng.choices(changes, k=4 * size), size, clearance)
    yield from changes


def _joined(first: Change, others: list[Change], count: int, clearance: int) -> Change:
    edits: Change = ()
    taken: set[int] = set()
    for change in (first, *others):
        start, end = change[0].start, change[-1].end
        if taken.isdisjoint(range(start - clearance, end + clearance)):
            taken.update(range(start, max(end, start + 1)))
            edits += change
            count -= 1
            if not count:
                break
    return tuple(sorted(edits))


def interleaved(streams: Iterable[Iterator[Item]]) -> Iterator[Item]:
    live = list(streams)
    while live:
        for stream in tuple(live):
            if (item := next(stream, None)) is None:
                live.remove(stream)
            else:
                yield item


def distinct(proposals: Iterable[Proposal], source: str) -> Iterator[Proposal]:
    seen = {source}
    for proposal in proposals:
        if proposal.text not in seen and proposal.text.strip():
            seen.add(proposal.text)
            yield proposal


def each_text(draw: Drawer) -> Callable[[Sequence[Request], Settings, Any, Progress], list[Outcome]]:
    """The method that keeps the first n distinct texts which `draw` yields."""

    def outcome(request: Request, settings: Settings, fitted: Any) -> Outcome:
        source = request.document.text
        proposals = (Proposal(apply_edits(source, edits), edits) for edits in draw(request, settings, fitted))
        return Outcome(list(islice(distinct(proposals, source), request.n)))

    return lambda requests, settings, fitted, _: [outcome(request, settings, fitted) for request in requests]
