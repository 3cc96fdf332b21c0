"""Fill the shared cache at start-up, by opening the labs for nobody."""

import logging
import runpy
import threading

import streamlit as st

from visrec.ui.kit import address
from visrec.ui.server import hosting, internals, memory
from visrec.ui.site import LABS, Lab

_log = logging.getLogger(__name__)


def start() -> None:
    internals.allow_pages_without_a_visitor("warm-up")
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()


def _warm_up() -> None:
    """Each lab as it opens, then at each stop of its slow setting and, for a class, each tab."""
    options = {lab: _open(lab, {}) for lab in LABS}
    for lab in LABS:
        for key in (lab.slow_setting, "tab" if hosting.classroom_url() else ""):
            for option in options[lab].get(key, ()):
                _open(lab, {key: option})
    memory.release(thorough=True)
    print("Every lab is ready.", flush=True)


def _open(lab: Lab, query: dict[str, str]) -> dict[str, list[str]]:
    """Run a lab at an address, and give the options of its settings."""
    st.session_state.clear()
    settings = address.arrive(lab.path, query)
    try:
        runpy.run_path(str(lab.script))
    except Exception:
        _log.exception("Could not prepare the %s lab", lab.path)
    return {key: [*map(str, options)] for key, options in settings.options.items()}
