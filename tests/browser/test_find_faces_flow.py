import csv
import io
import zipfile

import PIL.Image
from playwright.sync_api import expect

from devkit.server import settle
from devkit.teacher import Teacher
from visrec.data.bundled import SAMPLES


def test_a_face_in_a_large_upload_is_found_and_downloads_at_full_size(visit, tmp_path):
    photo = PIL.Image.open(SAMPLES / "sky/sunset.jpg").resize((3000, 2000))
    photo.paste(PIL.Image.open(SAMPLES / "people/astronaut.jpg").resize((200, 200)), (2400, 1500))
    photo.save(tmp_path / "far.tga")

    page = visit("find-faces?tab=Download")
    expect(page.get_by_text("10 faces found").first).to_be_in_viewport()
    page.locator("input[type=file]").first.set_input_files(tmp_path / "far.tga")
    expect(page.get_by_text("1 face found")).to_be_visible()
    settle(page)

    def download(label):
        with page.expect_download() as started:
            page.get_by_role("button", name=label).click()
        return started.value.path()

    (row,) = csv.DictReader(download("Refined: boxes").read_text("utf-8-sig").splitlines())
    left, top, right, bottom = (int(row[edge]) for edge in ("left", "top", "right", "bottom"))
    assert 2450 < left < 2488 < right < 2530
    assert 1510 < top < 1548 < bottom < 1590
    with zipfile.ZipFile(download("Refined: crops")) as crops:
        assert PIL.Image.open(io.BytesIO(crops.read("01.png"))).size == (right - left, bottom - top)
    assert PIL.Image.open(download("Classic: marked photo")).size == (3000, 2000)


def test_boxes_follow_a_held_slider_and_the_window_plays(visit):
    page = visit("find-faces")
    teacher, frames = Teacher(page, None), page.locator(".st-key-viewer-classic polygon")
    expect(frames).to_have_count(10)
    with teacher.dragging("Classic: boxes to keep", 0):
        expect(frames).to_have_count(1)
        assert "boxes" not in page.url
    with teacher.dragging("Refined: lowest score", 0):
        expect(page.locator(".st-key-viewer-refined-verdict")).not_to_have_text("10 faces found")
    assert "boxes=1" in page.url

    card, player = page.locator(".window-card"), page.get_by_role("group", name="Window")
    for act in (
        lambda: page.locator(".st-key-viewer-tour .pointer").hover(position={"x": 5, "y": 5}),
        player.get_by_role("button", name="Step on").click,
        player.get_by_role("button", name="Play").click,
    ):
        before = card.text_content()
        act()
        expect(card).not_to_have_text(before)

    teacher.pick("Crop")
    with teacher.dragging("Classic: boxes to keep", 1):
        expect(page.locator(".st-key-crops-classic img:visible")).to_have_count(30)
