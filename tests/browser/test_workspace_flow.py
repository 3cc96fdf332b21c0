"""A visitor's work outlives everything but ten minutes away, and reaches nobody else."""

import pytest
from playwright.sync_api import expect

from devkit.line import Line
from devkit.server import patched, serve, settle
from visrec.data.bundled import SAMPLES

HALL = SAMPLES / "scenes/indoor/hall.jpg"
TALL = {"width": 1366, "height": 1400}


def upload(page, *files):
    page.locator("input[type=file]").first.set_input_files(files)


def photo_menu(page):
    return page.get_by_role("combobox", name="Photo").first


def stroke(page, height):
    page.locator(".tools").get_by_role("button", name="Paint").click()
    box = page.locator(".stage canvas").bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + height * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.8 * box["width"], box["y"] + height * box["height"], steps=3)
    page.mouse.up()


@pytest.fixture
def line(server):
    with Line(server.url) as opened:
        yield opened


@pytest.mark.quick
def test_work_outlives_a_reload_and_back_and_one_place_clears_it(visit):
    page = visit("sky")
    upload(page, HALL)
    expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
    settle(page)
    stroke(page, 0.1)
    expect(page.get_by_text("only one class")).to_be_visible()

    page.reload()
    expect(page.get_by_text("only one class")).to_be_visible()
    page.goto("about:blank")
    page.go_back()
    expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
    assert "hall" not in page.url

    by_link = page.context.new_page()
    by_link.goto(page.url)
    for other in (by_link, visit("sky")):
        expect(photo_menu(other)).to_have_value("Hill and islands")
        expect(other.get_by_text("are gone")).to_have_count(0)

    page.get_by_role("button", name="Your work (2)").click()
    expect(page.get_by_role("dialog")).to_contain_text("Strokes on hall.jpg")
    page.get_by_role("button", name="Clear everything").click()
    expect(page.get_by_text("Nothing of yours is here")).to_be_visible()
    page.get_by_role("button", name="Done").click()
    expect(photo_menu(page)).to_have_value("Hill and islands")
    expect(page.get_by_role("button", name="Your work")).to_have_count(0)


def test_a_photo_and_a_stroke_made_while_the_line_is_down_arrive(visit, line):
    page = visit("sky", at=line.url)
    line.cut()
    stroke(page, 0.1)
    upload(page, HALL)
    expect(page.get_by_text("Waiting for the connection, to send hall.jpg")).to_be_visible()
    line.mend()
    expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
    expect(page.get_by_text("only one class")).to_be_visible()


def test_slow_pictures_reach_the_class_that_they_were_chosen_for(visit, line):
    page = visit("objects", at=line.url, viewport=TALL)
    page.get_by_role("button", name="Your own").click()
    dialog = page.get_by_role("dialog")

    def add_class(name):
        dialog.get_by_label("New class").fill(name)
        dialog.get_by_role("button", name="Add class").click()
        expect(dialog.get_by_text(f"Pictures of {name}: 0")).to_be_visible()

    add_class("mug")
    line.bytes_a_second = 100_000
    photos = [
        {
            "name": "image.jpg",
            "mimeType": "image/jpeg",
            "buffer": path.read_bytes() + bytes(800_000),
        }
        for path in sorted(HALL.parent.iterdir())[:4]
    ]
    dialog.locator("input[type=file]").first.set_input_files(photos)
    expect(page.get_by_text("Sending 4 files").locator("progress")).to_be_visible()
    add_class("pen")
    dialog.get_by_role("button", name="Done").click()
    expect(dialog).to_have_count(0)
    line.cut()
    line.bytes_a_second = None
    line.mend()
    expect(page.get_by_text("1 class, all 4 pictures train")).to_be_visible()
    page.get_by_role("button", name="Your own").click()
    expect(dialog.get_by_role("button", name="mug (4)")).to_be_visible()
    expect(dialog.get_by_role("button", name="pen (0)")).to_be_visible()


def test_after_a_restart_the_page_says_that_the_work_is_gone(visit, server, line):
    page = visit("skin?threshold=33", at=line.url)
    upload(page, HALL)
    expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
    settle(page)
    with serve(command=patched()) as restarted:
        line.cut()
        line.mend(restarted.url)
        expect(page.get_by_text("are gone")).to_be_visible()
        expect(photo_menu(page)).to_have_value("Astronaut")
        expect(page.get_by_role("slider").first).to_have_value("33")
        upload(page, HALL)
        expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
        page.close()


def test_a_phone_whose_session_ended_while_it_was_locked_keeps_its_work(visit):
    quick = ["internals.RECONNECT_SECONDS = 0", "startup.SWEEP_SECONDS = 0.2"]
    with serve(command=patched(*quick)) as server:  # noqa: SIM117
        with Line(server.url) as line:
            page = visit("skin", at=line.url)
            upload(page, HALL)
            expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
            settle(page)
            line.cut()
            page.wait_for_timeout(1500)
            line.mend()
            slider = page.get_by_role("slider").first
            expect(slider).to_be_enabled()
            slider.press("PageUp")
            page.wait_for_url("**threshold=30")
            settle(page)
            expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
            expect(slider).to_have_value("30")
            expect(page.get_by_text("are gone")).to_have_count(0)
            page.close()


def test_work_that_ran_out_under_an_open_page_is_said_to_be_gone(visit):
    brief = ["workspace.PATIENCE_SECONDS = 8", "startup.SWEEP_SECONDS = 0.2"]
    with serve(command=patched(*brief)) as server:
        page = visit("svd", at=server.url)
        upload(page, HALL)
        expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
        page.reload()
        expect(photo_menu(page)).to_have_value("Yours: hall.jpg")
        expect(page.get_by_text("are gone")).to_be_visible()  # its next report comes too late
        page.close()
