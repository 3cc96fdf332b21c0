"""The real server, on loopback, with visitors that need no browser."""

import socket
import sys

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from devkit.server import serve
from devkit.visitor import Visitor, read_stamp, stamped
from visrec import read_image
from visrec.data import exports
from visrec.data.bundled import SAMPLES
from visrec.ui.site import SITE

STREAMLIT = [sys.executable, "-m", "streamlit", "run", str(SITE / "app.py"), "--server.port"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(
        "--server.headless=true", command=STREAMLIT, cwd=tmp_path_factory.mktemp("x")
    ) as one:
        yield one


def with_photo(server, number):
    photo = stamped(read_image(SAMPLES / "people/astronaut.jpg"), number)
    visitor = Visitor(server.url, "skin")
    visitor.upload("IMG_0001.jpg", exports.jpeg(photo))
    return visitor


def stamp_shown(visitor):
    return read_stamp(read_image(visitor.fetch(visitor.pictures()[0])))


def test_plain_streamlit_run_listens_on_loopback_only(server):
    sockets = psutil.Process(server.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}


def test_a_foreign_host_name_is_turned_away(server):
    port = int(server.url.rsplit(":", 1)[1])
    with (
        socket.create_connection(("127.0.0.1", port)) as line,
        pytest.raises(InvalidStatus),
        connect(f"ws://elsewhere.test:{port}/_stcore/stream", sock=line, proxy=None),
    ):
        pass


@pytest.mark.slow
def test_every_lab_is_prepared_without_a_visitor(server):
    server.wait_until_warm()
    assert "Traceback" not in server.log.read_text()


def test_visitors_with_the_same_file_name_each_see_their_own(server):
    visitors = [with_photo(server, number) for number in (21, 42)]
    for visitor in visitors:
        visitor.move_slider(33)
    assert [stamp_shown(visitor) for visitor in visitors] == [21, 42]


def test_a_locked_phone_keeps_its_work(server):
    locked = with_photo(server, 21)
    locked.disconnect()
    locked.connect()
    assert stamp_shown(locked) == 21
