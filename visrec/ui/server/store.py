"""Results by key, within a budget of memory."""

import threading
import time
from collections import OrderedDict
from collections.abc import Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from visrec.data.files import MEGABYTE
from visrec.ui.server.turns import Turn

IN_USE_SECONDS = 30  # a result this fresh stays, so that no page evicts what it is about to need


@dataclass
class Job:
    future: Future[Any] = field(default_factory=Future)
    progress: float | None = None
    size: int = 0
    used: float = 0
    turn: Turn = field(default_factory=Turn)  # of the thread that does it


class Store:
    """Jobs by key. Beyond `megabytes` and twice the largest result, the least recently used go."""

    def __init__(self, megabytes: int) -> None:
        self._budget = megabytes * MEGABYTE
        self._jobs: OrderedDict[Hashable, Job] = OrderedDict()
        self._lock = threading.Lock()

    def claim(self, key: Hashable) -> tuple[Job, bool]:
        """The key's job, and whether it is new, in which case the caller must run it."""
        with self._lock:
            is_new = key not in self._jobs
            job = self._jobs.setdefault(key, Job()) if is_new else self._jobs[key]
            job.used = time.monotonic()
            self._jobs.move_to_end(key)
            if is_new:
                self._evict(job.used - IN_USE_SECONDS)
        return job, is_new

    def __contains__(self, key: Hashable) -> bool:
        return key in self._jobs

    def clear(self) -> None:
        with self._lock:
            self._jobs.clear()

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)

    def _evict(self, used_before: float) -> None:
        sizes = [job.size for job in self._jobs.values()]
        excess = sum(sizes) - self._budget - 2 * max(sizes)
        while excess > 0 and next(iter(self._jobs.values())).used < used_before:
            excess -= self._jobs.popitem(last=False)[1].size
