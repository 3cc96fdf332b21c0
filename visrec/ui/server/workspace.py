"""Everything that one visitor has made, in memory, found by a secret that only their tab holds.

Streamlit's session ends with a reload. A workspace ends ten minutes after its tab was last seen.
"""

import secrets
import time
from collections.abc import Callable, Container, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from visrec.ui.server.store import Store, evict

PATIENCE_SECONDS = 600
CACHE_MEGABYTES, ALL_CACHES_MEGABYTES = 64, 400


class Holding(NamedTuple):
    """One thing that a visitor has made, as their list shows it."""

    what: str
    detail: str
    remove: Callable[[], object]


class Part:
    """One kind of thing in a workspace, such as the album of photos."""

    def holdings(self) -> Iterable[Holding]:
        return ()

    def keep_marks_on(self, class_pictures: Container[str]) -> None:
        """Drop what was drawn on any picture of the class but those with these names."""


SomePart = TypeVar("SomePart", bound=Part)


@dataclass(eq=False)
class Workspace:
    secret: str = field(default_factory=secrets.token_urlsafe)
    seen: float = field(default_factory=time.monotonic)
    arrived: float = 0  # when they came to their present page
    cache: Store = field(default_factory=lambda: Store(CACHE_MEGABYTES))
    choices: dict[str, str] = field(default_factory=dict)  # settings that name their own things
    next_choices: dict[str, str] = field(default_factory=dict)
    is_owner: bool = False
    browser: str = ""  # in classroom mode: see lending.py
    class_cache: Store | None = None  # once they have used the class's pictures
    edition: str = field(default_factory=lambda: secrets.token_hex(4))  # changes with a removal
    _parts: dict[type, Any] = field(default_factory=dict)

    @property
    def is_over(self) -> bool:
        return time.monotonic() - self.seen > PATIENCE_SECONDS

    def part(self, kind: type[SomePart]) -> SomePart:
        """The workspace's one part of this kind, empty at first."""
        return self._parts.get(kind) or self._parts.setdefault(kind, kind())

    def choose(self, setting: str, text: str) -> None:
        """Have a setting take this value when its control is next drawn."""
        self.next_choices[setting] = text

    def holdings(self) -> list[Holding]:
        return [each for part in list(self._parts.values()) for each in part.holdings()]

    def keep_marks_on(self, class_pictures: Container[str]) -> None:
        for part in list(self._parts.values()):
            part.keep_marks_on(class_pictures)

    def remove(self, holding: Holding) -> None:
        holding.remove()
        self.edition = secrets.token_hex(4)

    def clear(self) -> None:
        """Remove every holding, and all that was computed from them."""
        for holding in self.holdings():
            self.remove(holding)
        self.choices.clear()
        self.cache = Store(CACHE_MEGABYTES)


_by_secret: dict[str, Workspace] = {}
serving: ContextVar[Workspace | None] = ContextVar("serving", default=None)
"""Whose work a thread is doing, when it is not running their page."""


def current() -> Workspace:
    """The visitor's workspace; a new one if they have none, or if theirs is gone."""
    workspace = serving.get() or find(st.session_state.get("secret"))
    if workspace is None:
        workspace = Workspace()
        _by_secret[workspace.secret] = workspace
        st.session_state["secret"] = workspace.secret
    return workspace


def find(secret: str | None) -> Workspace | None:
    """The workspace that a tab asks for. Asking counts as being seen."""
    if workspace := _by_secret.get(secret or ""):
        workspace.seen = time.monotonic()
    return workspace


def resume(secret: str) -> bool:
    """Give this session the workspace that its tab had before. False if that is gone."""
    if is_kept := find(secret) is not None:
        st.session_state["secret"] = secret
    return is_kept


def everyone() -> list[Workspace]:
    return list(_by_secret.values())


def trim_caches() -> None:
    """In a class, the results of labs that their visitor has left make room."""
    evict({each.cache: each.arrived for each in everyone()}, ALL_CACHES_MEGABYTES)


def forget_absent() -> bool:
    """Drop the workspaces whose time is up, and say whether there were any."""
    absent = [each for each in everyone() if each.is_over]
    for each in absent:
        _by_secret.pop(each.secret).clear()
    return bool(absent)
