"""Results by key, within a budget of memory."""

import threading
import time
from collections.abc import Hashable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from visrec.data.files import MEGABYTE
from visrec.ui.server.turns import Turn

IN_USE_SECONDS = 30  # a result this fresh stays, so that no page evicts what it is about to need

_lock = threading.RLock()


@dataclass
class Job:
    future: Future[Any] = field(default_factory=Future)
    progress: float | None = None
    size: int = 0
    used: float = 0
    turn: Turn = field(default_factory=Turn)  # of the thread that does it


class Store:
    """Jobs by key, within a budget: see `evict`."""

    def __init__(self, megabytes: int) -> None:
        self.megabytes = megabytes
        self.jobs: dict[Hashable, Job] = {}

    def claim(self, key: Hashable) -> tuple[Job, bool]:
        """The key's job, and whether it is new, in which case the caller must run it."""
        with _lock:
            is_new = key not in self.jobs
            job = self.jobs.setdefault(key, Job()) if is_new else self.jobs[key]
            job.used = time.monotonic()
            if is_new:
                evict({self: job.used - IN_USE_SECONDS}, self.megabytes)
        return job, is_new

    def __contains__(self, key: Hashable) -> bool:
        return key in self.jobs

    def clear(self) -> None:
        with _lock:
            self.jobs.clear()

    def forget(self, key: Hashable) -> None:
        with _lock:
            self.jobs.pop(key, None)


def evict(stores: Mapping[Store, float], megabytes: int) -> None:
    """Beyond `megabytes` and twice the largest result, drop what was used longest ago.

    Each store keeps whatever was used after the moment that is given with it.
    """
    with _lock:
        held = [(job, key, store) for store in stores for key, job in store.jobs.items()]
        sizes = [job.size for job, _, _ in held]
        excess = sum(sizes) - megabytes * MEGABYTE - 2 * max(sizes, default=0)
        for job, key, store in sorted(held, key=lambda each: each[0].used) if excess > 0 else ():
            if excess > 0 and job.future.done() and job.used < stores[store]:
                excess -= store.jobs.pop(key).size
