"""How a page waits for cached work, and what it goes on without."""

import contextlib
import itertools
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st

from visrec.ui.server import turns, workspace
from visrec.ui.server.store import Job
from visrec.ui.server.turns import Need

QUIET_SECONDS = 0.4  # quicker work shows no progress bar
MOMENT_SECONDS = 0.3
POLL_SECONDS, BUSY_POLL_SECONDS = 0.3, 1


class Unfinished(NamedTuple):
    need: Need
    job: Job
    message: str


class PutOff(BaseException):
    """The page goes on without this work. Like Streamlit's own signals, it is no error."""


@dataclass
class Run:
    """One run of a page, and how much it needs the cached calls that it is making now."""

    is_followed: bool = False  # it is drawn again for what it put off; a dialog alone is not
    asked: float = field(default_factory=time.monotonic)
    need: Need = Need.RESULT
    deadline: float = math.inf
    seconds: float = 0  # the work that it has started
    has_waited: bool = False  # it is the run that follows work which was put off
    unfinished: list[Unfinished] = field(default_factory=list)


_run: ContextVar[Run | None] = ContextVar("run", default=None)


def this_run() -> Run:
    return _run.get() or Run()


@contextlib.contextmanager
def page_run() -> Iterator[Run]:
    run = Run(is_followed=True, has_waited=st.session_state.pop("its turn came", False))
    token = _run.set(run)
    try:
        yield run
    finally:
        _run.reset(token)


def is_done(work: Callable[[], object], need: Need = Need.LATER) -> bool:
    """Start a cached call, but wait for it only a moment. The page is drawn again when it ends."""
    run = this_run()
    before = run.need, run.deadline
    if run.is_followed:
        moment = 0.02 if run.unfinished else MOMENT_SECONDS
        run.need, run.deadline = need, time.monotonic() + moment
    try:
        work()
    except PutOff:
        return False
    finally:
        run.need, run.deadline = before
    return True


def is_ahead(work: Callable[[], object]) -> bool:
    """`is_done`, for the frames at a slider's other stops. They come last."""
    return is_done(work, Need.AHEAD)


def is_done_unless_busy(work: Callable[[], object]) -> bool:
    """Wait for a cached call, unless other visitors are waiting too."""
    if _is_busy():
        return is_done(work)
    work()
    return True


def lower_need(*, may_put_off: bool) -> None:
    """The rest of the page comes after everyone's results. It may end early, with `PutOff`."""
    run = this_run()
    run.need = Need.STEPS
    if may_put_off and not run.has_waited and _is_busy():
        run.need, run.deadline = Need.LATER, time.monotonic() + MOMENT_SECONDS


def wait_on_page(job: Job, message: str, is_new: bool) -> None:
    """Show the job's progress until it ends. The bar floats, and so moves nothing."""
    run, started = this_run(), time.monotonic()
    job.turn.want(run.need)
    if run.deadline < math.inf:
        while is_new and not job.turn.has_queued and time.monotonic() < run.deadline:
            if wait([job.future], 0.02).done:
                return
            job.turn.want(run.need)
        run.unfinished.append(Unfinished(run.need, job, message))
        raise PutOff
    if wait([job.future], QUIET_SECONDS).done:
        return
    bar = st.session_state.get("progress bar") or st.empty()
    while not job.future.done():
        job.used = time.monotonic()
        job.turn.want(run.need)
        if job.turn.ahead or job.progress is not None:
            bar.progress(job.progress or 0.0, _status(job, message))
        else:
            bar.caption(f":shimmer[{message}… {time.monotonic() - started:.0f} s]")
        wait([job.future], 0.5 if job.turn.ahead else 0.25)
    bar.empty()


def follow(unfinished: list[Unfinished]) -> None:
    """Show the progress of work that the page went on without, and then draw the page again."""
    polls, (_, first, message) = itertools.count(), min(unfinished, key=lambda each: each.need)

    @st.fragment(run_every=BUSY_POLL_SECONDS if first.turn.ahead else POLL_SECONDS)
    def poll() -> None:
        # Not at once: only a run that the browser asks for knows what it need not send again.
        if next(polls) and first.future.done():
            st.session_state["its turn came"] = True
            st.rerun()
        for need, job, _ in unfinished:
            job.used = time.monotonic()
            job.turn.want(need)
        st.container(key="unfinished").progress(first.progress or 0.0, _status(first, message))

    poll()


def _is_busy() -> bool:
    return this_run().is_followed and turns.is_busy_for(workspace.current().secret)


def _status(job: Job, message: str) -> str:
    if ahead := job.turn.ahead:
        return f"{message}: you are number {ahead + 1} in line"
    return f"{message}…"
