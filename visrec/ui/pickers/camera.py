"""The camera: a shutter, a button that records while it is held, and results as it runs."""

from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.plots import style
from visrec.ui.kit import address, dialogs
from visrec.ui.kit.components import mount
from visrec.ui.pickers.files import uploader
from visrec.ui.server import frames, hosting
from visrec.ui.server.uploads import Destination, mailbox

RUNS_IN = ("skin", "objects", "find-faces")  # the labs whose result is `in_place_of_result`
RECORDING = {"perSecond": 3, "most": 15, "side": 640}  # pictures, and their pixels


def camera(to: Destination, *, field: str = "", records: bool = False, **data: Any) -> None:
    """A camera whose shots go where uploads do. Drawing it makes the browser ask permission."""
    if _is_allowed():
        data |= {"to": to, "field": field, "recording": RECORDING if records else None}
        key = "running-camera" if "running" in data else "camera"
        mount("camera", key=key, data=data, on_stopped_change=_stop)
    else:
        st.info(
            "Browsers allow a live camera only on HTTPS sites. On a phone, this button still "
            "lets you take a photo.",
            icon=":material/no_photography:",
        )
        uploader("Take or choose a photo", to, button="Take or choose a photo", field=field)


def camera_button(to: Destination, chosen: str) -> None:
    """Start the camera. It stops once a photo arrives, or another than `chosen` is picked."""
    options: dict[str, Any] = {"icon": ":material/photo_camera:", "width": "stretch"}
    if address.current().path not in RUNS_IN or not _is_allowed():
        title, until = "Take a photo", lambda: len(mailbox().received)
        dialogs.button("Camera", title, lambda: camera(to), key="booth", until=until, **options)
        return
    moment = to, chosen, len(mailbox().received)
    if _running() == moment and not dialogs.is_any_open():  # a dialog may need the camera itself
        st.button("Camera", "booth", on_click=_stop, type="primary", **options)
    else:
        _stop()
        st.button("Camera", "booth", on_click=_start, args=[moment], **options)


def is_running() -> bool:
    return _running() is not None


def in_place_of_result(look: frames.Look, side: int, *, beside: bool = False) -> DeltaGenerator:
    """Show what `look` makes of the camera's frames, if it runs. The photo's result is then hidden.

    Frames have at most `side` pixels a side. Each drawing lies over its frame, or else `beside` it.
    Returns the place for the photo's result.
    """
    if not (moment := _running()):
        return st.container()
    frames.offer(look)
    with st.container():
        camera(moment[0], running={"side": side, "beside": beside, "colors": style.RUNGS})
        return st.container(key="behind-the-camera")


def _start(moment: tuple[Destination, str, int]) -> None:
    st.session_state["camera runs"] = address.current(), moment


def _stop() -> None:
    st.session_state["camera runs"] = None


def _running() -> tuple[Destination, str, int] | None:
    """Each visit to a page has an address of its own, so coming back does not start the camera."""
    visit, moment = st.session_state.get("camera runs") or (None, None)
    return moment if visit is address.current() else None


def _is_allowed() -> bool:
    url = urlsplit(st.context.url or "")
    return url.scheme != "http" or url.hostname in hosting.LOOPBACK
