"""Tell the visitor what is wrong with their input, where they gave it."""

import contextlib
from collections.abc import Iterator

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.errors import InputError
from visrec.ui.kit.text import plain
from visrec.ui.server import uploads

MAX_REFUSALS = 5


@contextlib.contextmanager
def reporting() -> Iterator[None]:
    """Show bad input's message right here, and carry on with the rest of the page."""
    try:
        yield
    except InputError as error:
        show_error(error)


def show_error(error: InputError | str, place: DeltaGenerator | None = None) -> None:
    (place or st).error(plain(error), icon=":material/error:")


def show_refusals(to: uploads.Destination) -> None:
    """Why files that were last sent to this destination were not taken."""
    refusals, shown = uploads.mailbox().refusals, st.session_state.setdefault("refusals shown", [])
    if not (messages := refusals.get(to)):
        return
    shown.append(to)
    for message in messages[:MAX_REFUSALS]:
        show_error(message)
    if len(messages) > MAX_REFUSALS:
        st.caption(f"And {len(messages) - MAX_REFUSALS:,} more were not taken.")
    st.button("Dismiss", f"dismiss {to} {len(shown)}", on_click=messages.clear, type="tertiary")


def show_other_refusals() -> None:
    """Those whose uploader is not on the page, because the visitor went on while it worked."""
    for to in uploads.mailbox().refusals.keys() - st.session_state["refusals shown"]:
        show_refusals(to)
