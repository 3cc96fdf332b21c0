"""Keep the address and the controls in step.

The address is read when a visitor arrives at a page: by a link, a reload or Back. From then on the
controls write it. A setting at its default is left out. One that names a visitor's own file or
class is kept in their workspace, so that a link never carries it.
"""

import time
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import Any, TypeVar

import streamlit as st

from visrec.ui.kit import presenter
from visrec.ui.server import workspace

Value = TypeVar("Value")


@dataclass
class Address:
    path: str
    query: dict[str, str]  # what the address says now
    wishes: dict[str, str]  # what was asked for, which the data in view may not allow
    drawn: dict[str, object] = field(default_factory=dict)  # each control's value when last drawn
    options: dict[str, Sequence[object]] = field(default_factory=dict)
    sliders: dict[str, Callable[..., object]] = field(default_factory=dict)  # to draw one again
    public: dict[str, str] = field(default_factory=dict)  # values that are not typed or one's own
    owners: dict[str, object] = field(default_factory=dict)
    spared: Sequence[str] = ()
    arrived: float = field(default_factory=time.monotonic)
    has_changed: bool = False  # by a control or an upload, since the page was last drawn whole


def arrive(path: str, query: Mapping[str, str]) -> Address:
    """Read the address, if this page is not the one that was open."""
    before = st.session_state.get("address")
    if before is None or before.path != path:
        st.session_state["address"] = Address(path, dict(query), dict(query))
    return current()


def current() -> Address:
    return st.session_state.setdefault("address", Address("", {}, {}))


def publish() -> None:
    """Show the settings in the browser's address bar."""
    if st.query_params.to_dict() != current().query:
        st.query_params.from_dict(current().query)


def bind(
    key: str,
    draw: Callable[[Value], Value | None],
    parse: Callable[[str], Value | None],
    default: Value,
    *,
    options: Sequence[object] = (),
    own: Container[Any] = (),
    follows: bool = False,
    belongs_to: object = None,
) -> Value:
    """Draw one control with `draw(value)`, and give the value that it ends up with.

    `parse` turns text into an allowed value, or None. The values in `own` are the visitor's own
    names; they follow the visitor from lab to lab, as all do with `follows`. The setting returns
    to its default when what it `belongs_to` changes.
    """
    address, visitor = current(), workspace.current()
    choices = visitor.choices
    if address.owners.setdefault(key, belongs_to) != belongs_to:
        address.owners[key] = belongs_to
        forget(key)
    if key in visitor.next_choices:
        forget(key)
        address.wishes[key] = visitor.next_choices.pop(key)
    wishes = (address.wishes.get(key), choices.get(key))
    allowed = (parse(wish) for wish in wishes if wish is not None)
    wanted = next((value for value in allowed if value is not None), default)

    if key in st.session_state and address.drawn.get(key) != wanted:
        st.session_state[key] = wanted  # the control is on screen, and the visitor did not move it
    with presenter.place_of(key):
        value = draw(wanted)
    value = wanted if value is None else value
    address.drawn[key], address.options[key] = value, options

    address.public.pop(key, None)
    if value not in own and (not isinstance(value, str) or value in options):
        address.public[key] = _as_text(value)

    if value != wanted:  # no Streamlit from here on: it could end the run, and lose the choice
        address.has_changed = True
        choices.pop(key, None)
        address.wishes[key] = _as_text(value)
    if value in own or follows:
        address.wishes.pop(key, None)
        choices[key] = _as_text(value)
    if value in own or value == default:
        address.query.pop(key, None)
    else:
        address.query[key] = _as_text(value)
    publish()
    return value


def ask_for(key: str, value: object) -> None:
    """Set a control from elsewhere, in a callback."""
    forget(key)
    current().wishes[key] = _as_text(value)


def forget(key: str) -> None:
    for table in (current().wishes, current().query, workspace.current().choices):
        table.pop(key, None)


def spare(*patterns: str) -> None:
    """Name the settings that Reset leaves alone, such as "lda-*"."""
    current().spared = patterns


def reset() -> None:
    """Put the page's settings back. The open tab stays, and so does a choice of one's own files."""
    address = current()
    for key in {*address.wishes, *address.query}:
        if not any(fnmatch(key, pattern) for pattern in ("tab", *address.spared)):
            forget(key)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.10g}" if isinstance(value, float) else str(value)
