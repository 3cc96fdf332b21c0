"""Presenter mode: a lab's steps, one a screen, and then its result.

The page is drawn as usual, with its Steps tab open. frontend/presenter/ then shows one step at a
time, so moving on needs no rerun. Python only says which controls go with which screen.
"""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.ui.kit.components import mount
from visrec.ui.server import hosting
from visrec.ui.site import Lab

PICKERS = ("photo", "query", "picture")  # they stay beside their Upload and Camera buttons
RESULT_CONTROLS = 4
_RUNG = re.compile("classic|refined|pretrained", re.IGNORECASE)


@dataclass(frozen=True)
class Slide:
    rung: str
    controls: tuple[str, ...]


@dataclass
class Show:
    """What one run of a page knows about its steps."""

    is_on: bool = False
    planned: list[Slide] | None = None  # as the run before found them
    found: list[Slide] = field(default_factory=list)
    desk: DeltaGenerator | None = None  # where the controls that steps name are gathered


def current() -> Show:
    return st.session_state.setdefault("the show", Show())


def begin(lab: Lab, is_on: bool, leave: Callable[[], None]) -> None:
    """Start a run. `leave` is called when the visitor leaves presenter mode."""
    planned = st.session_state.get("screens", {}).get(lab.path)
    st.session_state["the show"] = Show(is_on, planned)
    if not is_on:
        return
    named = Counter(key for screen in planned or () for key in screen.controls)
    usual = [key for key, _ in named.most_common() if key not in PICKERS][:RESULT_CONTROLS]
    data = {
        "lab": lab.title,
        "question": lab.question,
        "screens": planned and [vars(screen) for screen in planned],
        "result": {"rung": "result", "controls": usual},
        "isReady": planned is not None,
        "isLeading": bool(hosting.classroom_url()) and hosting.is_owner(),
        "colors": [
            [st.get_option(f"theme.{theme}.{name}Color") for theme in ("dark", "light")]
            for name in ("text", "background", "secondaryBackground", "border")
        ],
    }
    mount("presenter", isolate_styles=False, key="presenter", data=data, on_leave_change=leave)


def end(lab: Lab) -> None:
    """Controls are drawn before the steps that name them, so new steps take a second run."""
    show = current()
    if show.is_on and show.found != show.planned:
        st.session_state["screens"] = {lab.path: show.found}
        st.rerun()


def add_screen(title: str, controls: Sequence[str]) -> str:
    """Note a step, and give a name for its containers.

    Numbered steps start as Classic, and a rung lasts until a title names another.
    """
    found = current().found
    rung = found[-1].rung if found else "start"
    rungs = _RUNG.findall(title) or ["classic" if rung == "start" and title[0].isdigit() else rung]
    found.append(Slide(rungs[-1].lower(), tuple(controls)))
    return f"{len(found)}-{found[-1].rung}"


def place_of(key: str) -> contextlib.AbstractContextManager[Any]:
    """Where to draw a setting: on the desk if a step names it, or else where the lab put it."""
    show = current()
    is_named = any(key in screen.controls for screen in show.planned or ())
    if show.desk is not None and is_named and key not in PICKERS:
        return show.desk
    return contextlib.nullcontext()
