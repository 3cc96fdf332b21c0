"""Work that no page waits for: the network's. It must not slow anyone's sliders."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from visrec.ui.server import workspace

P = ParamSpec("P")
T = TypeVar("T")

ACTIVE_SECONDS = 25  # an open tab reports more often than this

_queue = ThreadPoolExecutor(1)


def on_spare_core(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call it at once for a visitor who is alone. In a class, all such calls queue for one core."""
    if workspace.count_seen_since(time.monotonic() - ACTIVE_SECONDS) <= 1:
        return function(*args, **kwargs)
    return _queue.submit(function, *args, **kwargs).result()
