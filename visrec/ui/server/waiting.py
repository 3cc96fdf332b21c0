"""How a page waits for cached work, and what it goes on without."""

import contextlib
import itertools
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple

import streamlit as st

from visrec.ui.server import turns, workspace
from visrec.ui.server.store import Job
from visrec.ui.server.turns import Need, Turn

QUIET_SECONDS = 0.4  # quicker work shows no progress bar
MOMENT_SECONDS = 0.3
WHILE_MOMENTS = 8
POLL_SECONDS, BUSY_POLL_SECONDS = 0.3, 1


class Unfinished(NamedTuple):
    need: Need
    job: Job
    message: str


class PutOff(BaseException):
    """The page goes on without this work. Like Streamlit's own signals, it is no error."""


@dataclass
class Run:
    """One run of a page."""

    turn: Turn | None = None  # a page with no visitor has none
    asked: float = field(default_factory=time.monotonic)
    page_need: Need = Need.RESULT  # of the part that it is drawing
    need: Need = Need.RESULT  # of the cached calls that it is making
    deadline: float = math.inf
    seconds: float = 0  # the work that it has started
    has_waited: bool = False  # it is the run that follows work which was put off
    lacks_result: bool = False
    lacks_steps: bool = False
    unfinished: list[Unfinished] = field(default_factory=list)


_run: ContextVar[Run | None] = ContextVar("run", default=None)


def this_run() -> Run:
    return _run.get() or Run()


@contextlib.contextmanager
def page_run(asked: float) -> Iterator[Run]:
    """Around a page, which is drawn in its turn. The teacher's comes first."""
    visitor = workspace.current()
    turn = Turn(turns.pages, visitor.secret, 0 if visitor.is_owner else asked)
    run = Run(turn, turn.asked, has_waited=st.session_state.pop("its turn came", False))
    if run.has_waited:
        run.need = run.page_need = Need.STEPS
    token = _run.set(run)
    try:
        _take_turn(run)
        yield run
    finally:
        turn.leave()
        _run.reset(token)


def dialog_run(asked: float) -> contextlib.AbstractContextManager[object]:
    """Around a dialog. It is drawn with its page, or else alone in a turn of its own."""
    return contextlib.nullcontext() if _run.get() else page_run(asked)


def is_done(work: Callable[[], object], need: Need = Need.LATER) -> bool:
    """Start a cached call, but wait for it only a moment. The page is drawn again when it ends."""
    return _is_done_within(0.02 if this_run().unfinished else MOMENT_SECONDS, work, need)


def is_ahead(work: Callable[[], object]) -> bool:
    """`is_done`, for the frames at a slider's other stops. They come last."""
    return is_done(work, Need.AHEAD)


def is_done_in_a_while(work: Callable[[], object], need: Need = Need.SOON) -> bool:
    """`is_done`, for a slow part of the result. It gets longer, unless others are waiting."""
    run = this_run()
    if _is_busy() or run.lacks_result:
        done = is_done(work, need)
    else:
        done = _is_done_within(WHILE_MOMENTS * MOMENT_SECONDS, work, need)
    run.lacks_result |= need is Need.SOON and not done
    return done


def _is_done_within(seconds: float, work: Callable[[], object], need: Need) -> bool:
    run = this_run()
    before = run.need, run.deadline
    if run.turn:
        run.need, run.deadline = need, time.monotonic() + seconds
    try:
        work()
    except PutOff:
        return False
    finally:
        run.need, run.deadline = before
    return True


def before_the_steps(*, may_put_off: bool) -> None:
    """The rest of the page comes after everyone's results. It may end here, with `PutOff`."""
    run = this_run()
    if may_put_off and (run.lacks_result or (_is_busy() and not run.has_waited)):
        run.lacks_steps = True
        raise PutOff
    run.need = run.page_need = Need.STEPS
    _take_turn(run)


def wait_on_page(job: Job, message: str, is_new: bool) -> None:
    """Quick work is part of the page's turn. For other work, the page lets the next one go on."""
    run = this_run()
    job.turn.want(run.need)
    if is_new:
        wait([job.future, job.turn.joined], turns.pages.step_seconds, FIRST_COMPLETED)
    if not job.future.done() and (run.deadline == math.inf or (is_new and not _is_busy())):
        if run.turn:
            run.turn.leave()
        _show_progress(job, message, run)
        _take_turn(run)
    if not job.future.done():
        run.unfinished.append(Unfinished(run.need, job, message))
        raise PutOff


def _take_turn(run: Run) -> None:
    if run.turn:
        run.turn.heard = {run.page_need: math.inf}
        run.turn.take()


def _show_progress(job: Job, message: str, run: Run) -> None:
    """Until the job ends, or the run's patience does. The bar floats, and so moves nothing."""
    started = time.monotonic()
    if wait([job.future], min(QUIET_SECONDS, max(run.deadline - started, 0))).done:
        return
    if time.monotonic() >= run.deadline:
        return
    bar = st.session_state.get("progress bar") or st.empty()
    while not job.future.done() and time.monotonic() < run.deadline:
        job.used = time.monotonic()
        job.turn.want(run.need)
        if job.turn.ahead or job.progress is not None:
            bar.progress(job.progress or 0.0, _status(job, message))
        else:
            bar.caption(f":shimmer[{message}… {time.monotonic() - started:.0f} s]")
        wait([job.future], 0.5 if job.turn.ahead else 0.25)
    bar.empty()


def follow(run: Run) -> None:
    """Show the progress of what the page went on without, and then draw the page again."""
    if not (run.unfinished or run.lacks_steps):
        return
    polls, first = itertools.count(), min(run.unfinished, key=lambda each: each.need, default=None)
    secret = workspace.current().secret

    def is_due() -> bool:
        if run.lacks_steps and not run.lacks_result:
            return not turns.is_busy_for(secret, up_to=Need.STEPS)
        return bool(first and first.job.future.done())

    @st.fragment(run_every=BUSY_POLL_SECONDS if turns.is_busy_for(secret) else POLL_SECONDS)
    def poll() -> None:
        # Not at once: only a run that the browser asks for knows what it need not send again.
        if next(polls) and is_due():
            st.session_state["its turn came"] = True
            st.rerun()
        for need, job, _ in run.unfinished:
            job.used = time.monotonic()
            job.turn.want(need)
        words = _status(first.job, first.message) if first else "Drawing the steps…"
        st.container(key="unfinished").progress((first and first.job.progress) or 0.0, words)

    poll()


def _is_busy() -> bool:
    return this_run().turn is not None and turns.is_busy_for(workspace.current().secret)


def _status(job: Job, message: str) -> str:
    if ahead := job.turn.ahead:
        return f"{message}: you are number {ahead + 1} in line"
    return f"{message}…"
