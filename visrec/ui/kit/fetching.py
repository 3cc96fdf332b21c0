"""Let the owner fetch a dataset or the network from a page, while everyone sees how it goes."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from visrec.data import downloads
from visrec.data.arrays import Progress
from visrec.ui.kit.messages import show_error
from visrec.ui.server import hosting


def fetch_button(
    label: str,
    target: Path,
    fetch: Callable[[Progress], object],
    is_here: Callable[[], object],
    *,
    place: str = "",
) -> None:
    """`fetch` makes `target`, after which `is_here` is true. Each `place` has its own button."""
    transfer = downloads.started.get(target)
    if transfer and transfer.is_running:
        _follow(transfer)
    elif is_here():
        st.badge("Downloaded", icon=":material/check:", color="green")
    elif not hosting.is_owner():
        st.badge("Not on this server", color="gray")
    else:
        key, icon = f"fetch {target.name} {place}", ":material/download:"
        st.button(label, key, on_click=downloads.start, args=[target, fetch], icon=icon)
        if transfer and transfer.error:
            show_error(transfer.error)
        elif target.exists():
            st.caption("The copy here is damaged or incomplete. Downloading repairs it.")


@st.fragment(run_every=0.5)
def _follow(transfer: downloads.Transfer) -> None:
    if not transfer.is_running:
        st.rerun()
    st.progress(transfer.share, f"Downloading: {transfer.share:.0%}")
