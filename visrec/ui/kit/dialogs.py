"""Dialogs that stay open through a reconnection, and take uploads without redrawing the page."""

import time
from collections.abc import Callable
from typing import Any, Literal

import streamlit as st

from visrec.ui.kit import address, visitor
from visrec.ui.kit.messages import reporting
from visrec.ui.server import waiting


def button(
    label: str,
    title: str,
    draw: Callable[[], object],
    *,
    key: str,
    size: Literal["small", "medium", "large"] = "small",
    until: Callable[[], object] = lambda: None,
    **options: Any,
) -> None:
    """A button that opens a dialog. It closes at Done, or when the value of `until()` changes."""

    def opened() -> tuple[str, str, object]:
        return address.current().path, key, until()

    @st.dialog(title, width=size, on_dismiss=close)
    def dialog() -> None:
        asked = time.monotonic()
        with st.container(key="floating-in-dialog"):
            st.session_state["progress bar"] = st.empty()
            visitor.meet("dialog")
        with waiting.dialog_run(asked), reporting():
            draw()
        if st.button("Done") or st.session_state.get("dialog") != opened():
            close()
            st.rerun()

    st.button(label, key, on_click=lambda: st.session_state.update(dialog=opened()), **options)
    if st.session_state.get("dialog") == opened():
        of_page = st.session_state["progress bar"]
        dialog()
        st.session_state["progress bar"] = of_page


def is_open(key: str) -> bool:
    return (st.session_state.get("dialog") or ())[:2] == (address.current().path, key)


def is_any_open() -> bool:
    return (st.session_state.get("dialog") or ())[:1] == (address.current().path,)


def close() -> None:
    st.session_state["dialog"] = None
