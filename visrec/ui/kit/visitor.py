"""A page's side of the workspace: meeting the visitor's tab, and listing what they have."""

import time

import streamlit as st

from visrec.classroom.posts import Post
from visrec.ui.kit import address
from visrec.ui.kit.components import mount
from visrec.ui.kit.paging import one_page
from visrec.ui.kit.text import plain
from visrec.ui.server import hosting, lending, uploads, workspace

HINT_COOKIE = "visrec-work"  # says only that some tab of this browser has had work here
ANSWER_SECONDS = 20
GONE = (
    "Your photos, strokes and sets are gone, so this page shows the samples. The server was "
    f"restarted, or this tab was away for over {workspace.PATIENCE_SECONDS // 60} minutes."
)


def meet(place: str = "page") -> None:
    """Find the tab's workspace, and take in what it has sent.

    The tab rings to have its `place`, the page or an open dialog, drawn again.
    """
    key, state = f"bell of the {place}", st.session_state

    def answer() -> None:
        secret, had_work = str(state[key]["ring"]["secret"]), state[key]["ring"]["hasWork"]
        if not workspace.resume(secret) and had_work:
            state["work is gone"] = True
        state["answered"] = {workspace.current().secret: secret}

    visitor = workspace.current()
    visitor.is_owner = hosting.proves_ownership(st.context.cookies)
    is_waiting = st.context.cookies.get(HINT_COOKIE) == "1" and "answered" not in state
    data = {
        "place": place,
        "secret": visitor.secret,
        "answered": state.get("answered", {}).get(visitor.secret),
        "isWaiting": is_waiting,
        "received": len(uploads.mailbox().received),
        "hasWork": bool(uploads.mailbox().waiting or visitor.holdings()),
    }
    mount("workspace", key=key, data=data, on_ring_change=answer)
    deadline = time.monotonic() + ANSWER_SECONDS * is_waiting
    while time.monotonic() < deadline and "answered" not in state:
        time.sleep(0.05)  # the tab's answer restarts this run, so no sample flashes by
    address.current().has_changed |= bool(uploads.mailbox().waiting)
    uploads.deliver()


def say_if_gone() -> None:
    if st.session_state.get("work is gone"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(GONE, icon=":material/history:")
            st.button("OK", on_click=st.session_state.update, args=[{"work is gone": False}])


def list_work() -> None:
    """Everything in the workspace, each with a way to remove it."""
    visitor = workspace.current()
    st.caption(
        "It is in the server's memory, and only this tab can reach it. It outlasts a reload, and "
        f"goes {workspace.PATIENCE_SECONDS // 60} minutes after the tab is closed."
    )
    if lending.room.sent_by(lending.me(), Post):
        st.caption("What you shared with the class stays until you withdraw it on the Class page.")
    holdings, rows = visitor.holdings(), st.container(gap="xxsmall")
    for holding in one_page(holdings, 8, key="work"):
        row = rows.container(horizontal=True, vertical_alignment="center", wrap=False)
        row.markdown(f"**{plain(holding.what)}**: {plain(holding.detail)}", width="stretch")
        key = f"remove {holdings.index(holding)} {visitor.edition}"
        row.button("Remove", key, on_click=visitor.remove, args=[holding], type="tertiary")
    if holdings:
        st.button("Clear everything", icon=":material/delete:", on_click=visitor.clear)
    else:
        st.markdown("Nothing of yours is here.")
