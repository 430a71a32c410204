"""Pinned files: fetched when asked for, checked every time they are read, and cached."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from augment.data.writing import write_file
from augment.errors import AugmentError
from augment.progress import Progress, silent

HOST = "https://raw.githubusercontent.com"
FOLDER_VARIABLE = "AUGMENT_DATA_DIR"
_TIMEOUT_SECONDS = (5, 30)
_CHUNK_BYTES = 64 * 1024


@dataclass(frozen=True)
class PinnedFile:
    name: str
    """Its path below the data folder."""
    address: str | None
    """`owner/repository/commit/path`, or None for a file that is not published."""
    checksum: str
    """`sha256:…`, or `git:…` for the id that git gives the file."""
    size: int
    """In bytes, roughly: it scales the progress bar and bounds the transfer."""

    @property
    def url(self) -> str:
        return f"{HOST}/{self.address}"

    @property
    def path(self) -> Path:
        return data_folder() / self.name

    def matches(self, data: bytes) -> bool:
        kind, digest = self.checksum.split(":")
        found = hashlib.sha1(b"blob %d\0" % len(data) + data) if kind == "git" else hashlib.sha256(data)
        return found.hexdigest() == digest


def data_folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen).expanduser() if chosen else user_cache_path("mizumashi", appauthor=False) / "data"


def _download(file: PinnedFile, progress: Progress) -> bytes:
    import requests

    data = bytearray()
    try:
        with requests.get(file.url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            try:
                for chunk in response.iter_content(_CHUNK_BYTES):
                    data += chunk
                    progress(min(len(data) / file.size, 1.0))
                    if len(data) > 10 * file.size:
                        break
            except requests.RequestException:
                raise AugmentError("data.cut_off", url=file.url) from None
    except requests.RequestException:
        raise AugmentError("data.unreachable", url=file.url, path=file.path) from None
    if not file.matches(bytes(data)):
        raise AugmentError("data.wrong_checksum", url=file.url, path=file.path)
    return bytes(data)


def fetch(file: PinnedFile, progress: Progress = silent) -> bytes:
    """The file's verified bytes. A damaged copy in the cache is downloaded again."""
    if file.path.is_file():
        if file.matches(data := file.path.read_bytes()):
            return data
        # What the user put in a folder of their own is not ours to replace.
        if os.environ.get(FOLDER_VARIABLE) or file.address is None:
            raise AugmentError("data.damaged", path=file.path)
    if file.address is None:
        raise AugmentError("data.not_published", path=file.path)
    data = _download(file, progress)
    try:
        file.path.parent.mkdir(parents=True, exist_ok=True)
        write_file(file.path, data)
    except OSError as error:
        raise AugmentError("data.cannot_save", path=file.path, cause=error.strerror) from None
    return data
