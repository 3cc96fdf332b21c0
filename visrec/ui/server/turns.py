"""The lines for the processor. Thirty jobs at once all end late; in turn, most end early.

A thread asks for a turn before each step, so work can be overtaken, paused or dropped between its
steps. The most needed goes first, and among equals whoever asked first.
"""

import math
import os
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import IntEnum

SHARE_SECONDS = 3  # work that has had this much goes to the back
HEARD_SECONDS = 4  # a page repeats its need more often than this
DROP_SECONDS = 90  # a browser wakes a hidden tab about once a minute

_lock = threading.RLock()


class Need(IntEnum):
    RESULT = 0  # a page waits for it, to show what its visitor asked for
    STEPS = 1  # a page waits for it, to explain that
    SOON = 2  # a page went on without it, and lacks an answer
    LATER = 3  # a page went on without it, and lacks a score, a ladder or the network
    AHEAD = 4  # it makes a slider live
    NONE = 5


class Dropped(BaseException):
    """Ends work that nobody has asked about for a long time."""


@dataclass
class WaitingLine:
    places: int
    step_seconds: float  # a longer step runs on beside the others, so nothing can block the line
    waiting: list["Turn"] = field(default_factory=list)
    served: list["Turn"] = field(default_factory=list)
    called_at: float = 0

    def call_next(self) -> None:
        with _lock:
            now = self.called_at = time.monotonic()
            self.waiting.sort(key=lambda turn: (turn.need, turn.asked))
            running = [turn.need for turn in self.served if now - turn.began < self.step_seconds]
            while self.waiting and self._has_place_for(turn := self.waiting[0], running):
                running.append(turn.need)
                self.served.append(self.waiting.pop(0))
                turn.began = now
                turn.called.set()

    def _has_place_for(self, turn: "Turn", running: list[Need]) -> bool:
        """What no page waits for takes only what is spare, and holds up nothing else."""
        if turn.need <= Need.STEPS:
            return sum(need <= Need.STEPS for need in running) < self.places
        everyone = pages.served + self.served + self.waiting
        more_needed = [other for other in everyone if other.need < Need.AHEAD]
        rivals = {Need.AHEAD: more_needed, Need.NONE: everyone}.get(turn.need, [])
        if pages.waiting or _others(turn.visitor, rivals):
            return False
        return len(running) + bool(_others(turn.visitor, pages.served)) < self.places


# Pages are plain Python and small arrays. Two at once would only fight for the interpreter lock.
pages = WaitingLine(places=1, step_seconds=0.3)
work = WaitingLine(places=max(os.cpu_count() or 1, 2), step_seconds=2)


@dataclass(eq=False)
class Turn:
    """One thread's place in a line."""

    line: WaitingLine = field(default_factory=lambda: work)
    visitor: str = ""
    asked: float = field(default_factory=time.monotonic)
    began: float = field(default_factory=time.monotonic)  # its present step
    joined: Future[None] = field(default_factory=Future)  # done once it has asked for a turn
    called: threading.Event = field(default_factory=threading.Event)
    heard: dict[Need, float] = field(default_factory=dict)
    spent: float = 0

    @property
    def need(self) -> Need:
        since = time.monotonic() - HEARD_SECONDS
        return min((need for need, at in [*self.heard.items()] if at > since), default=Need.NONE)

    @property
    def ahead(self) -> int:
        """How many other visitors come first, if it is waiting."""
        with _lock:
            served, waiting = self.line.served, self.line.waiting
            before = served + waiting[: waiting.index(self)] if self in waiting else []
        return len(_others(self.visitor, before))

    def want(self, need: Need, *, for_good: bool = False) -> None:
        before, now = self.need, math.inf if for_good else time.monotonic()
        if need is not Need.NONE:
            self.heard[need] = max(self.heard.get(need, 0), now)
        if need < before:
            self.line.call_next()

    def take(self) -> None:
        """Wait until nobody has a better claim."""
        self.leave(to_wait=True)
        if not self.joined.done():
            self.joined.set_result(None)
        while time.monotonic() - max([*self.heard.values()]) < DROP_SECONDS:
            if self.called.wait(0.5):
                return
            if time.monotonic() - self.line.called_at > 0.1:  # steps and needs also just run out
                self.line.call_next()
        raise Dropped

    def leave(self, *, to_wait: bool = False) -> None:
        line = self.line
        with _lock:
            if self in line.served:
                line.served.remove(self)
                self.spent += time.monotonic() - self.began
            if self.spent > SHARE_SECONDS:
                self.asked, self.spent = time.monotonic(), 0
            self.called.clear()
            line.waiting = [turn for turn in line.waiting if turn is not self] + [self] * to_wait
            line.call_next()
            if line is pages and not pages.waiting:
                work.call_next()


def is_busy_for(visitor: str, up_to: Need = Need.LATER) -> bool:
    """Whether several other visitors are waiting."""
    waiting = [turn for turn in pages.waiting + work.waiting if turn.need <= up_to]
    return len(_others(visitor, waiting)) > 1


def _others(visitor: str, turns: list[Turn]) -> set[str]:
    return {turn.visitor for turn in turns} - {visitor}
