"""The download route, on the real server."""

import io
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from devkit.server import patched, serve
from devkit.visitor import Visitor, read_stamp, stamped
from visrec import read_image
from visrec.data import exports
from visrec.data.bundled import SAMPLES

SLOW_SKIN = """from visrec.ui.pickers.photos import Photo; import time; full = Photo.full
Photo.full = lambda one: print("DECODED", one.name, flush=True) or time.sleep(0.2) or full(one)"""


@pytest.fixture(scope="module")
def server():
    with serve(command=patched(SLOW_SKIN)) as started:
        yield started


def with_photos(server, *numbers):
    visitor, photo = Visitor(server.url, "skin", "tab=Download"), SAMPLES / "people/astronaut.jpg"
    for number in numbers:
        visitor.upload(f"{number}.jpg", exports.jpeg(stamped(read_image(photo)[::4, ::4], number)))
    return visitor


def test_a_file_arrives_however_many_pages_run_meanwhile_and_only_once(server):
    mine, other = with_photos(server, 21), with_photos(server, 42)
    address = mine.prepare("Classic overlay")
    for visitor in (mine, other) * 3:
        visitor.rerun()
    answer = mine.get(address)
    assert "21-classic-overlay.jpg" in answer.headers["Content-Disposition"]
    assert read_stamp(read_image(answer.content)) == 21
    assert other.get(address).status_code == 404


def test_a_zip_streams_lets_others_by_and_stops_when_its_visitor_leaves(server):
    leavers = [with_photos(server, *range(first, first + 8)) for first in (1, 11)]
    other = with_photos(server, 42)
    streams = [each.get(each.prepare("All 8 of your photos"), stream=True) for each in leavers]
    assert other.get(other.prepare("Classic mask")).ok
    for stream in streams:
        assert next(stream.iter_content(4)) == b"PK\x03\x04"
        stream.close()
    time.sleep(2.5)  # enough for all the rest
    assert "DECODED 8.jpg" not in server.log.read_text()
    assert "DECODED 18.jpg" not in server.log.read_text()


def test_a_whole_zip_reports_its_progress(server):
    visitor, shares = with_photos(server, 31, 32, 33), set()
    address = visitor.prepare("All 3 of your photos")
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(visitor.get, address)
        while (news := visitor.get(address.replace("download", "progress"))).ok:
            shares.add(news.json())
            time.sleep(0.02)
    with zipfile.ZipFile(io.BytesIO(answer.result().content)) as archive:
        assert (len(archive.namelist()), archive.testzip()) == (18, None)
    assert len(shares) > 1


def test_a_picture_on_the_page_is_kept_by_no_cache(server):
    visitor = with_photos(server, 21)
    assert visitor.get(visitor.pictures()[0]).headers["Cache-Control"] == "private, no-store"
