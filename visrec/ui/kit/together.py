"""What classroom mode adds to every page: Follow me, Share and Enter the face-off."""

import time
from collections.abc import Callable
from functools import partial

import streamlit as st

from visrec.classroom.posts import Screen
from visrec.ui.kit import address, sharing
from visrec.ui.kit.components import mount
from visrec.ui.server import downloads, hosting, lending, workspace
from visrec.ui.server.uploads import File
from visrec.ui.site import BY_PATH

WATCH_SECONDS = 2
PRIVATE_TAB = "Review"  # the teacher's, on the Class page


def start() -> None:
    """Before a page is drawn."""
    st.session_state["in view"] = {}
    downloads.unlock()
    if hosting.classroom_url():
        lending.renew()


def note_photo(photo: File) -> None:
    """The page shows this photo of the visitor's own, which they may want to share."""
    _in_view()["photo"] = photo


def note_result(words: str) -> None:
    """What the lab makes of that photo, in plain text."""
    _in_view()["result"] = words


def note_contestant(settings: object, description: str) -> None:
    """The page shows settings that can enter the face-off. They must hold no picture."""
    _in_view()["contestant"] = settings, description


def watch(news: Callable[[], object]) -> None:
    """Draw the page again when this value changes. Call it before reading what it stands for."""
    _in_view()["news"] = news, news()


def buttons() -> None:
    """In the heading. Those that depend on the rest of the page are filled in by `finish`."""
    if not hosting.classroom_url():
        return
    _in_view()["place"] = st.container(horizontal=True, width="content", key="together")
    if not hosting.is_owner():
        hint = "Go to what is on the teacher's screen now"
        if _in_view()["place"].button("Follow me", icon=":material/near_me:", help=hint):
            if screen := lending.room.teachers_screen:
                _follow(screen)
            st.toast("The teacher has not opened a page yet.")


def finish() -> None:
    """After a page is drawn."""
    if not hosting.classroom_url():
        return
    in_view, screen = _in_view(), this_screen()
    if place := in_view.get("place"):
        with place:
            if photo := in_view.get("photo"):
                sharing.share_button(photo, screen, in_view.get("result", ""))
            if contestant := in_view.get("contestant"):
                sharing.enter_button(*contestant)
    # Only a change leads, or a wall that redraws itself in another tab would take over.
    is_new = screen != st.session_state.get("screen") or not lending.room.teachers_screen
    if hosting.is_owner() and is_new and screen.query.get("tab") != PRIVATE_TAB:
        lending.room.lead(lending.me(), screen)
    st.session_state["screen"] = screen
    if step := st.session_state.pop("step to show", 0):
        mount("scroll", data={"to": f"[class*=st-key-screen-{step}-]", "time": time.time()})
    if downloads.is_locked():
        st.html("<style>[data-act=handout] {display: none !important}</style>")
    visitor = workspace.current()
    if "news" in in_view or visitor.class_cache:
        news, known = in_view.get("news", (tuple, ()))
        _redraw_when(partial(_has_changed, visitor, news, known))


def this_screen() -> Screen:
    here = address.current()
    query = {key: text for key, text in here.query.items() if hosting.OWNER_KEY not in key + text}
    return Screen(here.path, query, dict(here.public))


def go_to(screen: Screen) -> None:
    """Open a page so. Its settings win over the visitor's own choice of set or photo."""
    wishes = screen.query | screen.settings
    st.session_state["address"] = address.Address(screen.path, dict(screen.query), wishes)
    st.switch_page(BY_PATH[screen.path or "home"].script, query_params=screen.query)


def _follow(screen: Screen) -> None:
    """A lecture's step is shown in the ordinary page, where a student has every control."""
    if screen.query.get("present") == "1":
        left_out = "present", "step", "tab"
        query = {key: text for key, text in screen.query.items() if key not in left_out}
        screen = Screen(screen.path, query, screen.settings | {"tab": "Steps"})
        st.session_state["step to show"] = lending.room.teachers_step
    go_to(screen)


def _in_view() -> dict:
    return st.session_state.setdefault("in view", {})


def _has_changed(visitor: workspace.Workspace, news: Callable[[], object], known: object) -> bool:
    return lending.is_recalled(visitor) or news() != known


@st.fragment(run_every=WATCH_SECONDS)
def _redraw_when(has_changed: Callable[[], bool]) -> None:
    if has_changed():
        st.rerun()
