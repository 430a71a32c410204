"""Keeps a server that runs for hours from holding memory, or time, that it does not need."""

import ctypes
import gc
import os
import platform
import threading

_M_ARENA_MAX = -8

_first_model = threading.Event()


def bound_growth() -> None:
    """Call it before torch runs and before visitors' threads start."""
    # oneDNN would keep 1,024 compiled kernels, in hundreds of megabytes.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "128")
    if platform.libc_ver()[0] == "glibc":
        # glibc would give threads eight heaps for each core, and each keeps what a model's batch once took.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def hand_back() -> None:
    """Returns freed memory to the system. The C allocator would keep hundreds of megabytes of it."""
    import pyarrow

    pyarrow.system_memory_pool().release_unused()


def after_loading() -> None:
    if not _first_model.is_set():
        _first_model.set()
        # torch and transformers leave so many lasting objects that looking through them stalls every page.
        gc.collect()
        gc.freeze()
    hand_back()
