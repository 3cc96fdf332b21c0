"""The line for the processor. Thirty jobs at once all end late; in turn, most end early.

A thread asks for a turn before each slow step, so work can be overtaken, paused or dropped between
its steps. The most needed goes first, and among equals whoever asked first.
"""

import math
import os
import threading
import time
from dataclasses import dataclass, field
from enum import IntEnum

CORES = os.cpu_count() or 1
STEP_SECONDS = 2  # a longer step runs on beside the others, so that nothing can block the line
SHARE_SECONDS = 3  # work that has had this much goes to the back
HEARD_SECONDS = 4  # a page repeats its need more often than this
DROP_SECONDS = 90  # a browser wakes a hidden tab about once a minute


class Need(IntEnum):
    RESULT = 0  # a page waits for it, to show what its visitor asked for
    STEPS = 1  # a page waits for it, to explain that
    LATER = 2  # a page went on without it, and has a gap
    AHEAD = 3  # it makes a slider live
    NONE = 4


class Dropped(BaseException):
    """Ends work that nobody has asked about for a long time."""


@dataclass(eq=False)
class Turn:
    """One thread's place in the line."""

    visitor: str = ""
    asked: float = field(default_factory=time.monotonic)
    began: float = field(default_factory=time.monotonic)  # its present step
    has_queued: bool = False
    _heard: dict[Need, float] = field(default_factory=dict)
    _spent: float = 0
    _called: threading.Event = field(default_factory=threading.Event)

    @property
    def need(self) -> Need:
        since = time.monotonic() - HEARD_SECONDS
        return min((need for need, at in [*self._heard.items()] if at > since), default=Need.NONE)

    @property
    def ahead(self) -> int:
        """How many other visitors come first, if it is waiting."""
        with _lock:
            before = _served + _line[: _line.index(self)] if self in _line else []
        return len({turn.visitor for turn in before} - {self.visitor})

    def want(self, need: Need, *, for_good: bool = False) -> None:
        before, now = self.need, math.inf if for_good else time.monotonic()
        if need is not Need.NONE:
            self._heard[need] = max(self._heard.get(need, 0), now)
        if need < before:
            _call_next()

    def take(self) -> None:
        """Wait until nobody has a better claim."""
        self.leave(stays_in_line=True)
        while not self._called.is_set():
            self.has_queued = True
            if not self._called.wait(0.5):
                _call_next(at_most_every=0.2)
            if self._is_forgotten():
                break
        if self._is_forgotten():
            raise Dropped

    def leave(self, *, stays_in_line: bool = False) -> None:
        with _lock:
            if self in _served:
                _served.remove(self)
                self._spent += time.monotonic() - self.began
            if self._spent > SHARE_SECONDS:
                self.asked, self._spent = time.monotonic(), 0
            self._called.clear()
            _line[:] = [turn for turn in _line if turn is not self] + [self] * stays_in_line
            _call_next()

    def _is_forgotten(self) -> bool:
        return time.monotonic() - max([*self._heard.values()]) > DROP_SECONDS


_line: list[Turn] = []
_served: list[Turn] = []
_lock = threading.RLock()
_last_call = 0.0


def is_busy_for(visitor: str) -> bool:
    """Whether other visitors' work is waiting."""
    return any(turn.visitor != visitor and turn.need < Need.AHEAD for turn in [*_line])


def _call_next(at_most_every: float = 0) -> None:
    """Work that a page waits for has the cores to itself. What nobody needs waits for a lull."""
    global _last_call
    with _lock:
        if (now := time.monotonic()) - _last_call < at_most_every:
            return
        _last_call, needs = now, {turn: turn.need for turn in _line}
        _line.sort(key=lambda turn: (needs[turn], turn.asked))
        running = [turn.need for turn in _served if now - turn.began < STEP_SECONDS]
        while _line:
            turn, need = _line[0], needs[_line[0]]
            rivals = [other for other in running if other <= Need.STEPS or need > Need.STEPS]
            is_unwanted = need is Need.NONE and any(t.visitor != turn.visitor for t in _line)
            if len(rivals) >= CORES or is_unwanted:
                return
            running.append(need)
            _served.append(_line.pop(0))
            turn.began = now
            turn._called.set()
