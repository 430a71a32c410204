from functools import partial
from typing import Any

from augment.messages import message


class AugmentError(ValueError):
    """A problem that the user can fix. Every interface shows it as a message, in the user's language."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(message(key, **values))
        self.key = key
        self.values = values

    def __reduce__(self) -> tuple[Any, ...]:
        # Worker processes send errors back pickled.
        return partial(type(self), self.key, **self.values), ()


class ModelUnavailableError(AugmentError):
    """A model could not be downloaded or opened. Methods that need none still work."""
