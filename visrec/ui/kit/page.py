"""The shape that every lab has: heading, result beside controls, tabs, steps and prompts."""

import contextlib
import inspect
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.errors import InputError
from visrec.ui.kit import settings
from visrec.ui.kit.components import FRONTEND
from visrec.ui.kit.text import plain
from visrec.ui.server import visitors
from visrec.ui.server.cache import is_warming_up
from visrec.ui.site import BY_PATH

_STYLE = f"<style>{(FRONTEND / 'app.css').read_text(encoding='utf-8')}</style>"


def run(page: Callable[[], object]) -> None:
    """Run a page. Bad input ends it with a message where its result would be."""
    st.html(_STYLE)
    with st.container(key="floating"):
        st.session_state["progress bar"] = st.empty()
        visitors.greet()
    st.session_state["message area"] = None
    try:
        page()
    except InputError as error:
        show_error(error, st.session_state["message area"])


def heading(path: str, *, resettable: bool = False) -> None:
    entry = BY_PATH[path]
    if st.session_state.setdefault("page", path) != path:
        st.session_state.update({"page": path, "tab": "Steps"})  # every lab opens on its first tab
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.title(entry.title, anchor=False, width="content")
        st.markdown(entry.question, width="stretch")
        if resettable:
            settings.reset_button(path)


def lab(path: str) -> tuple[DeltaGenerator, DeltaGenerator]:
    """Start a lab's page. Returns the places for its result and its controls."""
    heading(path, resettable=True)
    result, side = st.container(key="lab").columns([3, 1], gap="medium")
    st.session_state["message area"] = result
    return result, side.container(border=True, key="controls", gap="xsmall")


def tabs(*names: str) -> str:
    """Draw a row of tabs and return the open one's name. Draw only that one's content next."""
    if is_warming_up():  # each run opens the next tab, as the server's warm-up counts them
        st.session_state["tab count"] = len(names)
        return names[st.session_state["tab number"]]
    containers = st.tabs(names, key="tab", on_change="rerun", bind="query-params")
    return next((name for name, tab in zip(names, containers, strict=True) if tab.open), names[0])


def step(title: str, text: str = "", formula: str = "", source: Any = None) -> DeltaGenerator:
    """Explain a step, with its formula and, on request, its code. Returns its result's place."""
    frame = st.container(border=True)
    explanation, result = frame.columns([1, 2], gap="medium")
    explanation.subheader(title, anchor=False)
    explanation.markdown(text)
    if formula:
        explanation.latex(formula, width="content")
    if source is not None and explanation.toggle("Show the code", key=f"code of {title}"):
        parts = source if isinstance(source, tuple | list) else [source]
        frame.code("\n".join(textwrap.dedent(inspect.getsource(part)) for part in parts), "python")
    return result


def try_this(*prompts: str) -> None:
    st.subheader("Try this", anchor=False, icon=":material/lightbulb:")
    grid = st.grid(len(prompts), min_column_width=240, border=True)
    for prompt in prompts:
        grid.markdown(prompt)


@contextlib.contextmanager
def reporting() -> Iterator[None]:
    """Show bad input's message right here, and carry on with the rest of the page."""
    try:
        yield
    except InputError as error:
        show_error(error)


def show_error(error: InputError | str, place: DeltaGenerator | None = None) -> None:
    (place or st).error(plain(error), icon=":material/error:")
