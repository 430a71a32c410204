from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")

_derived: WeakKeyDictionary[Any, dict[tuple, Any]] = WeakKeyDictionary()


def derived(source: object, compute: Callable[..., T], *arguments: object) -> T:
    """`compute(source, *arguments)`, kept for as long as `source` lives. It must not refer to `source`.

    A recording's charts are so made once for everyone, and a visitor's go when their results do.
    """
    known = _derived.setdefault(source, {})
    if (key := (compute, *arguments)) not in known:
        known[key] = compute(source, *arguments)
    return known[key]
