"""Give memory that is no longer used back to the system."""

import ctypes
import gc
import platform

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h


def use_one_heap() -> None:
    """glibc gives threads heaps of their own, and `release` cannot shrink those fully.

    It would also hand each freed array back at once, and fault its pages in again for the next.
    """
    if _glibc:
        _glibc.mallopt(_M_MMAP_THRESHOLD, 2**25)
        _glibc.mallopt(_M_TRIM_THRESHOLD, 2**28)
        _glibc.mallopt(_M_ARENA_MAX, 1)


def release(*, thorough: bool) -> None:
    """Collect finished pages, which are reference cycles that hold their arrays.

    A thorough pass looks at every object, and then sets the survivors aside. The passes between
    skip those, and so take milliseconds.
    """
    if thorough:
        gc.unfreeze()
    gc.collect()
    if thorough:
        gc.freeze()
    if _glibc:
        _glibc.malloc_trim(0)
