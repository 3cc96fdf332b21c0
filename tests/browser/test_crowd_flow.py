"""On a busy server a visitor gets a first result and their place, and then the rest, unasked."""

import pytest
from playwright.sync_api import expect

from devkit.server import patched, serve, settle
from devkit.teacher import Teacher
from visrec.data.bundled import SAMPLES

# While a file exists, three visitors stand in line, and only what a page waits for is served.
CROWD = """
import os, threading, time
from visrec.ui.server import turns
crowd = [turns.Turn(visitor=name, asked=0) for name in "abc"]
has_place = turns.WaitingLine._has_place_for
turns.WaitingLine._has_place_for = lambda line, turn, running: (
    (turn.need <= turns.Need.STEPS or not os.path.exists({0!r})) and has_place(line, turn, running)
)
def come_and_go():
    while True:
        for turn in crowd:
            turn.want(turns.Need.SOON)
            turn.leave(to_wait=os.path.exists({0!r}))
        time.sleep(0.05)
threading.Thread(target=come_and_go, daemon=True).start()
"""


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    flag = tmp_path_factory.mktemp("crowd") / "is here"
    with serve(command=patched(CROWD.format(str(flag)))) as server:
        yield server.url, flag


def upload_into_the_crowd(visit, crowded, lab, files):
    url, flag = crowded
    flag.unlink(missing_ok=True)
    page = visit(lab, at=url)
    flag.touch()
    page.wait_for_timeout(200)
    page.locator("input[type=file]").first.set_input_files(files)
    teacher = Teacher(page, SAMPLES)
    teacher.sees("The steps will follow here", "you are number 4 in line")
    return teacher


def let_the_crowd_go(teacher, crowded):
    crowded[1].unlink()
    teacher.sees("Try this")
    settle(teacher.page)
    expect(teacher.page.get_by_text("The steps will follow here")).to_have_count(0)


def test_a_first_look_for_faces_comes_before_the_whole_search(visit, crowded):
    teacher = upload_into_the_crowd(visit, crowded, "find-faces", SAMPLES / "people/astronaut.jpg")
    teacher.sees("1 face found", "A first look")
    let_the_crowd_go(teacher, crowded)
    teacher.sees("1 face found", "Slide the window")
    expect(teacher.page.get_by_text("A first look")).to_have_count(0)


@pytest.mark.parametrize("lab", ["objects", "scenes"])
def test_the_classic_answer_comes_before_the_refined_one(visit, crowded, lab, tmp_path):
    files = []
    for place in "buildings", "indoor":
        for number, path in enumerate(sorted((SAMPLES / "scenes" / place).iterdir())[:3]):
            files.append(tmp_path / f"{place}_{number}.jpg")
            files[-1].write_bytes(path.read_bytes())
    teacher = upload_into_the_crowd(visit, crowded, lab, files)
    teacher.sees("still learning", "Your work (1)")
    expect(teacher.page.locator(".st-key-viewer-answer-Classic")).to_contain_text("indoor")
    let_the_crowd_go(teacher, crowded)
    expect(teacher.page.locator(".st-key-viewer-score-Refined")).to_contain_text("of 6")
