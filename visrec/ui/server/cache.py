"""One cache for every lab.

A result made from samples and settings alone is computed once, for everyone. A result that an
upload went into is its visitor's own, and goes when their workspace does.

The work runs on a thread of its own. So the page can show its progress, a slider that moves in
the meantime does not throw it away, and thirty visitors who want the same result wait for one.
"""

import functools
import itertools
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextvars import Context, ContextVar
from typing import ParamSpec, TypeVar

import streamlit as st

from visrec.data.weights import MissingWeights
from visrec.errors import InputError
from visrec.ui.server import workspace
from visrec.ui.server.cache_keys import Key, key_of, size_of
from visrec.ui.server.store import Job, Store

P = ParamSpec("P")
T = TypeVar("T")

QUIET_SECONDS = 0.4  # quicker work shows no progress bar
MOMENT_SECONDS = 0.3
FOLLOWED_SECONDS = 90  # a browser wakes a hidden tab about once a minute

_shared = Store(megabytes=400)
_turns = threading.Semaphore(3)
_watched: ContextVar[Job | None] = ContextVar("watched", default=None)
_stores: ContextVar[tuple[Store, Store | None] | None] = ContextVar("stores", default=None)
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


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
            store = _store_for(key)
            job, is_new = store.claim(key)

            def work() -> object:
                try:
                    result = function(*args, **kwargs)
                except InputError as error:
                    if isinstance(error, MissingWeights):  # they may be there next time
                        store.forget(key)
                    return _Refusal(str(error))
                except BaseException:
                    store.forget(key)
                    raise
                job.size = size_of(result)
                return result

            if is_new:
                _start(job, work)
            if (deadline := _deadline.get()) is not None:
                patience = max(deadline - time.monotonic(), 0) if is_new else 0
                if not wait([job.future], patience).done:
                    job.is_put_off = True
                    raise _StillWorking(job, message)
            _wait_for(job, message)
            if isinstance(result := job.future.result(), _Refusal):
                raise InputError(result)
            return result

        return call

    return decorate


def is_done(work: Callable[[], object]) -> bool:
    """Start a cached call, but wait for it only a moment. See `follow_unfinished`."""
    unfinished = st.session_state.get("unfinished")
    if unfinished is None:  # no visitor is waiting
        work()
        return True
    token = _deadline.set(time.monotonic() + (0.02 if unfinished else MOMENT_SECONDS))
    try:
        work()
    except _StillWorking as stop:
        unfinished.append(stop.args)
        return False
    finally:
        _deadline.reset(token)
    return True


def follow_unfinished(job: Job, message: str) -> None:
    """Show the progress of work that the page went on without, and then draw the page again."""
    polls = itertools.count()

    @st.fragment(run_every=0.3)
    def poll() -> None:
        # Not at once: only a run that the browser asks for knows what it need not send again.
        if next(polls) and job.future.done():
            st.rerun()
        job.used = time.monotonic()
        st.container(key="unfinished").progress(job.progress or 0.0, f"{message}…")

    poll()


def uninterrupted(message: str, work: Callable[[], object]) -> None:
    """Do `work` once and to its end, with a progress bar, even if the page starts over."""
    _start(job := Job(), work)
    _wait_for(job, message)
    job.future.result()


def context_for(visitor: workspace.Workspace, job: Job) -> Context:
    """Where to run a visitor's work off their page, so that it reports its progress to `job`."""
    context = Context()
    context.run(workspace.serving.set, visitor)
    context.run(_watched.set, job)
    context.run(_stores.set, _stores_of(visitor))
    return context


def in_turn(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a method that needs much memory for one photo. A class's photos take turns at it."""
    with _turns:
        return function(*args, **kwargs)


def report_progress(share: float) -> None:
    """Move the running cached function's progress bar. Pass this as a method's `progress`."""
    if job := _watched.get():
        job.progress = min(max(float(share), 0), 1)


def report_or_give_up(share: float, seconds: float | None = None) -> None:
    """`report_progress` for long work, which ends here once no page is following it."""
    job, patience = _watched.get(), seconds or FOLLOWED_SECONDS
    if job and job.is_put_off and time.monotonic() - job.used > patience:
        raise _StillWorking(job, "Starting again")
    report_progress(share)


class _StillWorking(Exception):
    """A job has no result yet. Holds that job and its message."""


class _Refusal(str):
    """An InputError's message. The error itself would keep its frames' arrays alive."""


def _stores_of(visitor: workspace.Workspace) -> tuple[Store, Store | None]:
    return visitor.cache, visitor.class_cache


def _store_for(key: Key) -> Store:
    """What may hold a picture of the class stays where it can be recalled. See lending.py."""
    if key in _shared:
        return _shared
    own, of_class = _stores.get() or _stores_of(workspace.current())
    return (of_class or _shared) if key.shared else own


def _start(job: Job, work: Callable[[], object]) -> None:
    """A page hands its work to a new thread. That thread does whatever the work needs itself."""

    def run() -> None:
        try:
            job.future.set_result(work())
        except _StillWorking as stop:
            job.future.set_exception(stop.with_traceback(None))  # or its frames keep the pictures
        except BaseException as error:
            job.future.set_exception(error)

    if _watched.get():
        run()
    else:
        context = context_for(workspace.current(), job)
        threading.Thread(target=context.run, args=[run], daemon=True).start()


def _wait_for(job: Job, message: str) -> None:
    """On a page, show the job's progress until it ends. The bar floats, and so moves nothing."""
    if job.future.done() or _watched.get() or wait([job.future], QUIET_SECONDS).done:
        return
    bar, started = st.session_state.get("progress bar") or st.empty(), time.monotonic()
    while not job.future.done():
        job.used = time.monotonic()
        if job.progress is None:
            bar.caption(f":shimmer[{message}… {time.monotonic() - started + QUIET_SECONDS:.0f} s]")
        else:
            bar.progress(job.progress, f"{message}…")
        wait([job.future], 0.25)
    bar.empty()
