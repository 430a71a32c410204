from collections.abc import Iterator
from contextlib import contextmanager

from augment.progress import Progress


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A bar on standard error, drawn only on a terminal and only once the work has taken a moment."""
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(total=1.0, desc=description, bar_format=layout, disable=None, delay=0.5, leave=False) as bar:
        yield lambda share: bar.update(min(share, 1.0) - bar.n)
