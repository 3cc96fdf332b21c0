"""One cache for every lab.

A result made from samples and settings alone is computed once, for everyone. A result that an
upload went into is its visitor's own, and goes when their workspace does.

The work runs on a thread of its own. So the page can show its progress, a slider that moves in
the meantime does not throw it away, and thirty visitors who want the same result wait for one.
"""

import functools
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from contextvars import Context, ContextVar
from typing import ParamSpec, TypeVar

from visrec.data.weights import MissingWeights
from visrec.errors import InputError
from visrec.ui.server import waiting, workspace
from visrec.ui.server.cache_keys import Key, key_of, size_of
from visrec.ui.server.store import Job, Store
from visrec.ui.server.turns import Dropped, Need

P = ParamSpec("P")
T = TypeVar("T")

TRIFLE_SECONDS = 0.005  # work that usually takes less does not stand in line
QUICK_SECONDS = 0.025  # nor does this, if a page waits for it,
ALLOWANCE_SECONDS = 0.15  # up to so much for each run of that page

_shared = Store(megabytes=400)
_usual_seconds: dict[object, float] = {}  # of each function, without the cached calls inside it
_room = threading.Semaphore(3)
_thread = threading.local()
_watched: ContextVar[Job | None] = ContextVar("watched", default=None)
_stores: ContextVar[tuple[Store, Store | None] | None] = ContextVar("stores", default=None)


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
                    result = _timed(name, functools.partial(function, *args, **kwargs))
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
            _wait_for(job, message, is_new)
            if not is_new and isinstance(job.future.exception(), Dropped):  # just as we came
                return call(*args, **kwargs)
            if isinstance(result := job.future.result(), _Refusal):
                raise InputError(result)
            return result

        return call

    return decorate


def uninterrupted(message: str, work: Callable[[], object]) -> None:
    """Do `work` once and to its end, with a progress bar, even if the page starts over."""
    job = Job()
    job.turn.want(Need.RESULT, for_good=True)
    _start(job, work)
    _wait_for(job, message, is_new=True)
    job.future.result()


def context_for(visitor: workspace.Workspace, job: Job) -> Context:
    """Where to run a visitor's work off their page, so that it reports its progress to `job`."""
    context = Context()
    context.run(workspace.serving.set, visitor)
    context.run(_watched.set, job)
    context.run(_stores.set, _stores_of(visitor))
    return context


def with_room(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a method that needs much memory for one photo. Only a few such calls run at once."""
    with _room:
        return function(*args, **kwargs)


def report_progress(share: float) -> None:
    """Pass this as a method's `progress`. It moves the bar, and lets more urgent work go first."""
    if job := _watched.get():
        job.progress = min(max(float(share), 0), 1)
    if getattr(_thread, "turn", None) and time.monotonic() - _thread.turn.began > QUICK_SECONDS:
        _thread.turn.take()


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


def _timed(name: object, work: Callable[[], T]) -> T:
    """Do work, in its turn unless it is usually quick, and note how long it took."""
    usual, outer = _usual_seconds.get(name, 1), getattr(_thread, "inner", 0)
    if turn := getattr(_thread, "turn", None):
        is_allowed = turn.need <= Need.STEPS and _thread.run.seconds < ALLOWANCE_SECONDS
        if usual > (QUICK_SECONDS if is_allowed else TRIFLE_SECONDS):
            turn.take()
        else:
            _thread.run.seconds += usual
    start, _thread.inner = time.thread_time(), 0
    try:
        return work()
    finally:
        seconds = time.thread_time() - start
        _usual_seconds[name] = max(seconds - _thread.inner, 0.8 * _usual_seconds.get(name, 0))
        _thread.inner = outer + seconds


def _start(job: Job, work: Callable[[], object]) -> None:
    """A page hands its work to a new thread. That thread does whatever the work needs itself."""

    def do() -> None:
        try:
            job.future.set_result(work())
        except Dropped as stop:
            job.future.set_exception(stop.with_traceback(None))  # or its frames keep the pictures
        except BaseException as error:
            job.future.set_exception(error)

    def do_in_turn(run: waiting.Run) -> None:
        _thread.turn, _thread.run = job.turn, run
        do()
        job.turn.leave()

    if outer := _watched.get():
        job.turn = outer.turn
        do()
    else:
        run, visitor = waiting.this_run(), workspace.current()
        job.turn.visitor, job.turn.asked = visitor.secret, run.asked
        job.turn.want(run.need)
        context = context_for(visitor, job)
        threading.Thread(target=context.run, args=[do_in_turn, run], daemon=True).start()


def _wait_for(job: Job, message: str, is_new: bool) -> None:
    """Work that waits for other work gives up its turn, and passes on its need."""
    if job.future.done():
        return
    if not _watched.get():
        waiting.wait_on_page(job, message, is_new)
        return
    if turn := getattr(_thread, "turn", None):
        turn.leave()
    while not job.future.done():
        job.turn.want(turn.need if turn else Need.RESULT)
        wait([job.future], 0.25)
