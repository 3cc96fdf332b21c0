"""One cache for every lab.

A result made from samples and settings alone is computed once, for everyone. A result that an
upload went into is its visitor's own, and goes when their connection does.

The work runs on a thread of its own. So the page can show its progress, a slider that moves in
the meantime does not throw it away, and thirty visitors who want the same result wait for one.
"""

import functools
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, ParamSpec, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from visrec.data.files import MEGABYTE
from visrec.errors import InputError
from visrec.ui.server.cache_keys import key_of, size_of

P = ParamSpec("P")
T = TypeVar("T")

QUIET_SECONDS = 0.4  # quicker work shows no progress bar
IN_USE_SECONDS = 30  # a result this fresh stays, so that no page evicts what it is about to need


@dataclass
class Job:
    future: Future[Any] = field(default_factory=Future)
    progress: float | None = None
    size: int = 0
    used: float = 0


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

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)

    def _evict(self, used_before: float) -> None:
        sizes = [job.size for job in self._jobs.values()]
        excess = sum(sizes) - self._budget - 2 * max(sizes)
        while excess > 0 and next(iter(self._jobs.values())).used < used_before:
            excess -= self._jobs.popitem(last=False)[1].size


_shared = Store(megabytes=400)
_turns = threading.Semaphore(3)
_working: ContextVar[tuple[Store, Job] | None] = ContextVar("working", default=None)


def cached(message: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Cache a function of files, collections, settings, arrays and frozen dataclasses.

    `message` labels the progress bar. The function must not call Streamlit, and callers must
    not change its result.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        name = (function.__code__.co_filename, function.__qualname__)

        @functools.wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            key = key_of((name, args, kwargs))
            outer = _working.get()
            on_page = outer is None and get_script_run_ctx(suppress_warning=True) is not None
            own = outer[0] if outer else _visitor_store() if on_page else Store(0)
            store = _shared if key.shared else own
            job, is_new = store.claim(key)

            def work() -> None:
                token = _working.set((own, outer[1] if outer else job))
                try:
                    result = function(*args, **kwargs)
                    job.size = size_of(result)
                    job.future.set_result(result)
                except InputError as error:
                    job.future.set_result(_Refusal(str(error)))
                except BaseException as error:
                    store.forget(key)
                    job.future.set_exception(error)
                finally:
                    _working.reset(token)

            if is_new and on_page:
                threading.Thread(target=work, daemon=True).start()
            elif is_new:
                work()
            if on_page and not job.future.done():
                _show_progress(job, message)
            if isinstance(result := job.future.result(), _Refusal):
                raise InputError(result)
            return result

        return call

    return decorate


def in_turn(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a method that needs much memory for one photo. A class's photos take turns at it."""
    with _turns:
        return function(*args, **kwargs)


def report_progress(share: float) -> None:
    """Move the running cached function's progress bar. Pass this as a method's `progress`."""
    if working := _working.get():
        working[1].progress = min(max(float(share), 0), 1)


def is_warming_up() -> bool:
    """Whether the page runs for no visitor, at start-up, and so has time to work ahead."""
    return get_script_run_ctx(suppress_warning=True) is None


class _Refusal(str):
    """An InputError's message. The error itself would keep its frames' arrays alive."""


@st.cache_resource(scope="session", show_spinner=False)
def _visitor_store() -> Store:
    return Store(megabytes=32)


def _show_progress(job: Job, message: str) -> None:
    """Wait for the job. The bar floats over the page, so that it moves nothing."""
    if wait([job.future], QUIET_SECONDS).done:
        return
    context, started = get_script_run_ctx(), time.monotonic()
    in_dialog = context and context.fragment_ids_this_run  # which may not write to the page
    bar = st.empty() if in_dialog else st.session_state.get("progress bar") or st.empty()
    while not job.future.done():
        if job.progress is None:
            bar.caption(f":shimmer[{message}… {time.monotonic() - started + QUIET_SECONDS:.0f} s]")
        else:
            bar.progress(job.progress, f"{message}…")
        wait([job.future], 0.25)
    bar.empty()
