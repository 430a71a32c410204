"""Gets a model's files onto this machine. Once they are here, the network is never asked again."""

import errno
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, TypeVar

from augment.errors import AugmentError, ModelUnavailableError
from augment.progress import Progress, silent

# Data only: a repository's Python files are never fetched.
_SETTINGS = ("config.json", "*token*.json", "vocab.*", "merges.txt", "*.model", "*.index.json")
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_LISTING_SECONDS = 10

Model = TypeVar("Model")


def _folder(name: str) -> Path | None:
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        config = try_to_load_from_cache(name, "config.json")
    except HFValidationError:
        raise ModelUnavailableError("model.no_such_folder", name=name) from None
    if not isinstance(config, str):
        return None
    # The weights are fetched last, so they mark a finished download.
    folder = Path(config).parent
    return folder if any(path.exists() for pattern in _WEIGHTS for path in folder.glob(pattern)) else None


def is_downloaded(name: str) -> bool:
    try:
        return _folder(name) is not None
    except ModelUnavailableError:
        return False


def _download(name: str, report: Progress, *, afresh: bool, visible: bool) -> None:
    from huggingface_hub import HfApi, hf_hub_download
    from tqdm import tqdm

    class Reporting(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            self.done, self.size = options.get("initial", 0), options.get("total") or 0
            super().__init__(*arguments, **options | {"disable": not visible, "leave": False, "desc": name})

        def update(self, n: float | None = 1) -> bool | None:
            self.done += n or 0
            # Beside the weights, the other files are too small to count.
            if self.size > 50e6:
                report(min(1.0, self.done / self.size))
            return super().update(n)

    files = [file.rfilename for file in HfApi().model_info(name, timeout=_LISTING_SECONDS).siblings or []]

    def matching(*patterns: str) -> list[str]:
        return [
            file for file in files if "/" not in file and any(fnmatch(file, pattern) for pattern in patterns)
        ]

    for file in matching(*_SETTINGS) + (matching(_WEIGHTS[0]) or matching(_WEIGHTS[1])):
        hf_hub_download(name, file, force_download=afresh, tqdm_class=Reporting)


def fetch(name: str, progress: Progress = silent, *, afresh: bool = False) -> Path:
    if not afresh and (folder := _folder(name)):
        return folder
    # A library call that nobody watches still shows its download.
    visible = progress is silent
    shares = [0.0]
    finished: Future[None] = Future()

    def work() -> None:
        try:
            _download(name, shares.append, afresh=afresh, visible=visible)
            finished.set_result(None)
        except Exception as error:
            finished.set_exception(error)

    # In its own thread, so that progress reaches the caller's thread, and a page's rerun wastes nothing.
    threading.Thread(target=work, daemon=True).start()
    while not wait([finished], timeout=0.2).done:
        progress(shares[-1])
    if error := finished.exception():
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise ModelUnavailableError("model.disk_full", name=name) from error
        raise ModelUnavailableError("model.no_download", name=name, cause=_first_line(error)) from error
    if not (folder := _folder(name)):
        raise ModelUnavailableError("model.not_masked_lm", name=name)
    return folder


def load(name: str, opener: Callable[[str, Path], Model], progress: Progress) -> Model:
    """Opens a model. A downloaded copy that will not open is fetched again, once."""
    try:
        return _open(name, opener, fetch(name, progress))
    except ModelUnavailableError as error:
        if error.key != "model.damaged" or Path(name).is_dir():
            raise
        try:
            folder = fetch(name, progress, afresh=True)
        except ModelUnavailableError:
            raise error from None
        return _open(name, opener, folder)


def _open(name: str, opener: Callable[[str, Path], Model], folder: Path) -> Model:
    try:
        return opener(name, folder)
    except AugmentError:
        raise
    except ImportError as error:
        raise ModelUnavailableError("model.needs_package", name=name, cause=_first_line(error)) from error
    except Exception as error:  # tokenizers and safetensors raise classes that share no other base
        raise ModelUnavailableError("model.damaged", name=name, cause=_first_line(error)) from error


def _first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)[:200]
