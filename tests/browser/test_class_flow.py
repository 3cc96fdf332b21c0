"""A teacher and two students, each in a browser of their own."""

import zipfile

import pytest
from playwright.sync_api import expect

from devkit.server import patched, serve, settle
from devkit.snapshots import PLACE, snapshot
from devkit.teacher import Teacher as Person

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


@pytest.fixture
def server(browser):
    with serve("--classroom", "--address", "127.0.0.1", command=patched()) as started:
        yield started


@pytest.fixture
def join(visit, tmp_path):
    return lambda path, **options: Person(visit(path, **options), tmp_path)


def go(person, server, path):
    person.page.goto(f"{server.url}/{path}")
    settle(person.page)


def share(student, thing, seed, label=""):
    (photo := student.data / f"{thing}{seed}.jpg").write_bytes(snapshot(thing, seed))
    student.upload(photo)
    student.page.get_by_role("textbox", name="Label").fill(label or thing)
    student.press("Share this picture")
    student.sees("Shared.")


def tile_status(person, server, number):
    return person.page.request.get(f"{server.url}/visrec/wall/{number}").status


def test_from_sharing_to_the_face_off_and_clear(join, server):
    teacher, ana = join(server.owner_link[1:]), join("class", **PHONE)
    go(teacher, server, "class")
    for seed in range(3):
        share(ana, "apple", seed)
    for seed in range(2):
        share(ana, "leaf", seed, "<i>leaf</i>")
    ben = join("class?tab=Review")
    expect(ben.page.get_by_role("tab")).to_have_text(["Share", "Wall", "Face-off"])
    ben.tab("Wall")
    teacher.press("Review 5 waiting")
    assert tile_status(ben, server, 1) == 404
    teacher.press("Hold back")
    teacher.press("Accept these 4")
    tiles = ben.page.locator(".wall button")
    expect(tiles).to_have_text(["<i>leaf</i>", "<i>leaf</i>", "apple", "apple"])
    assert [tile_status(ben, server, number) for number in (1, 2)] == [404, 200]

    with zipfile.ZipFile(teacher.download("Our class")) as archive:
        assert len(names := archive.namelist()) == 5
        assert all(PLACE.encode() not in archive.read(name) for name in names)

    tiles.last.click()
    expect(ben.page.get_by_role("combobox", name="Photo")).to_have_value("Class 2: apple")
    settle(ben.page)
    ben.tab("Download")
    ben.sees("teacher only")
    assert ben.page.locator("[data-offer]").count() == 0
    ben.press("Enter the face-off")
    ben.page.get_by_role("textbox", name="Nickname").fill("Ben 10")
    ben.press("Enter these settings")
    ben.press("See the leaderboard")
    rows = ben.page.locator(".leaderboard button")
    expect(rows).to_have_count(1)  # the refined method, to beat
    teacher.press("Accept")
    expect(rows).to_have_count(2)
    rows.filter(has_text="Refined").click()
    ben.sees("Refined: 1 of 1 right")

    teacher.press("Clear the class")
    teacher.press("Delete everything")
    ben.sees("The face-off starts once it has")
    ana.sees("You have shared 0")
    assert tile_status(ben, server, 2) == 404


def test_following_and_withdrawing_from_a_new_tab(join, server):
    teacher, ana = join(server.owner_link[1:]), join("class", **PHONE)
    share(ana, "cup", 0)
    go(teacher, server, "class?tab=Review")
    teacher.press("Accept")
    go(teacher, server, "skin?photo=Class+1%3A+cup&tab=Download")
    ben = join("class")
    ben.press("Follow me")
    expect(ben.page).to_have_url(teacher.page.url)
    photo = ben.page.get_by_role("combobox", name="Photo").first
    expect(photo).to_have_value("Class 1: cup")

    teacher.press("Present")
    for _ in range(2):
        teacher.press("Next step")
    assert ben.page.request.post(f"{server.url}/visrec/step/1").status == 403
    ben.press("Follow me")
    expect(ben.page.locator("[class*=st-key-screen-3-]")).to_be_in_viewport()

    ana = Person(ana.page.context.new_page(), ana.data)  # another workspace, the same browser
    go(ana, server, "class")
    ana.press("Withdraw")
    expect(photo).not_to_have_value("Class 1: cup")  # without a click of Ben's
