"""The running camera and hold-to-record, with Chromium's camera playing a film."""

import re

import pytest
from playwright.sync_api import expect

from devkit.film import browser_with_film
from devkit.server import patched, serve, settle
from devkit.teacher import Teacher

pytestmark = pytest.mark.slow

KEEP_TRACKS = """{
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.tracks = [];
  navigator.mediaDevices.getUserMedia = async (wish) => {
    const stream = await ask(wish);
    tracks.push(...stream.getTracks());
    return stream;
  };
}"""
HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
IS_OFF = "tracks.length && tracks.every((track) => track.readyState === 'ended')"


@pytest.fixture(scope="module")
def studio(browser, tmp_path_factory):
    with (
        browser_with_film(browser, tmp_path_factory.mktemp("film")) as filming,
        serve(command=patched()) as server,
    ):
        yield filming, server


@pytest.fixture
def teach(studio):
    filming, server = studio
    with filming.new_context(viewport={"width": 1366, "height": 768}, has_touch=True) as context:
        context.add_init_script(KEEP_TRACKS)

        def open_lab(path):
            page = context.new_page()
            page.goto(f"{server.url}/{path}")
            settle(page)
            return Teacher(page, None)

        yield open_lab
    assert "Traceback" not in server.log.read_text()


def start(teacher):
    teacher.page.locator(".st-key-booth button").click()
    verdicts = teacher.page.locator(".panes .verdict")
    expect(verdicts).to_have_count(2)
    return verdicts


def test_the_box_follows_the_face_and_the_shutter_keeps_a_frame(teach):
    teacher = teach("find-faces")
    expect(start(teacher).last).to_have_text("1 face found")
    box = teacher.page.locator(".panes figure").last.locator("polygon").first
    expect(box).not_to_have_attribute("points", box.get_attribute("points"))
    expect(teacher.page.get_by_role("button", name="Your work")).to_have_count(0)

    teacher.press("Take photo")
    photo = teacher.page.get_by_role("combobox", name="Photo").first
    expect(photo).to_have_value("Yours: camera-1.jpg")
    teacher.page.wait_for_function(IS_OFF)
    teacher.sees("1 face found")


def test_settings_apply_and_the_camera_stops_with_the_tab_and_the_page(teach):
    teacher = teach("skin?threshold=1")
    page, verdicts = teacher.page, start(teacher)
    expect(verdicts.first).to_have_text(re.compile(r"^\d% is skin"))
    page.get_by_role("slider").first.press("End")
    expect(verdicts.first).to_have_text(re.compile(r"^(9\d|100)% is skin"))
    assert page.evaluate("tracks.length") == 1

    page.evaluate(HIDE, True)
    page.wait_for_function(IS_OFF)
    with page.expect_response("**/visrec/frame"):
        page.evaluate(HIDE, False)
    teacher.press("Stop the camera")
    page.wait_for_function(IS_OFF)

    start(teacher)
    teacher.press("visrec", "link")
    page.wait_for_function(IS_OFF)
    page.go_back()
    settle(page)
    assert page.evaluate(IS_OFF)


def test_a_lecture_runs_the_camera_on_its_last_screen_only(teach):
    teacher = teach("find-faces?present=1")
    expect(start(teacher).last).to_be_in_viewport()
    teacher.page.keyboard.press("PageUp")
    teacher.page.wait_for_function(IS_OFF)
    with teacher.page.expect_response("**/visrec/frame"):
        teacher.page.keyboard.press("PageDown")


def test_classes_are_recorded_by_mouse_keyboard_and_touch_and_then_recognized(teach):
    teacher = teach("objects")
    page = teacher.page
    record, fingers = page.locator("button.record"), page.context.new_cdp_session(page)

    def touch(kind):
        box = record.bounding_box()
        points = [{"x": box["x"] + 20, "y": box["y"] + 20}] if kind == "touchStart" else []
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def hold(press, release):
        expect(record).to_be_enabled()
        record.hover()
        record.focus()
        press()
        expect(record).to_have_text(re.compile(r"Recording: [2-9] of"))
        release()
        assert record.inner_text() == "Hold to record"
        settle(page)

    teacher.press("Your own")
    page.get_by_label("New class").fill("pilot")
    teacher.press("Add class")
    teacher.switch("Use the camera")
    hold(page.mouse.down, page.mouse.up)
    teacher.sees("need another picture or recording: pilot")
    hold(lambda: page.keyboard.down(" "), lambda: page.keyboard.up(" "))
    hold(lambda: touch("touchStart"), lambda: touch("touchEnd"))
    expect(page.get_by_text(re.compile(r"Pictures of pilot: ([6-9]|\d\d)"))).to_be_visible()
    teacher.press("Done")
    page.wait_for_function(IS_OFF)
    expect(start(teacher).last).to_have_text("pilot")
