"""Each use of Streamlit's internals still does what it is there for."""

import logging
import socket
import threading

import psutil
import pytest
import streamlit as st

from devkit.server import patched, serve
from devkit.visitor import Visitor, is_freed_soon
from visrec.data.bundled import SAMPLES
from visrec.ui.server import internals


def test_a_closed_tab_s_pictures_are_freed_and_an_open_one_s_are_not():
    quick = ["internals.RECONNECT_SECONDS = 0", "startup.SWEEP_SECONDS = 0.2"]
    with serve(command=patched(*quick)) as server:
        stays, leaves = (Visitor(server.url, "skin") for _ in range(2))
        leaves.upload("mine.jpg", (SAMPLES / "scenes/indoor/hall.jpg").read_bytes())
        leaves.disconnect()
        assert is_freed_soon(server.url + leaves.pictures()[0])
        assert stays.fetch(stays.pictures()[0])


def test_streamlit_keeps_a_session_for_longer_than_we_wait_to_close_it():
    assert st.get_option("server.disconnectedSessionTTL") > internals.RECONNECT_SECONDS + 10


@pytest.mark.parametrize(("thread", "is_silent"), [("for nobody", True), ("another", False)])
def test_a_page_without_a_visitor_logs_no_warnings(thread, is_silent, monkeypatch):
    records = []
    monkeypatch.setattr(logging.Logger, "callHandlers", lambda _, record: records.append(record))
    internals.allow_pages_without_a_visitor("for nobody")
    page = threading.Thread(
        target=lambda: (st.caption("x"), st.session_state.get("x")), name=thread
    )
    page.start()
    page.join()
    assert (not [each for each in records if "Context" in each.getMessage()]) == is_silent


def test_connections_inherit_sending_at_once():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        internals.send_at_once()
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
            is_set = accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    assert is_set or psutil.WINDOWS


def test_the_host_check_follows_the_configuration():
    assert internals.allows_host("localhost:8501")
    assert not internals.allows_host("elsewhere.test")
