import csv
import io
import zipfile

import PIL.Image
from playwright.sync_api import expect

from devkit.server import settle
from visrec.data.bundled import SAMPLES


def test_a_face_in_a_large_upload_is_found_and_downloads_at_full_size(visit, tmp_path):
    photo = PIL.Image.open(SAMPLES / "sky/sunset.jpg").resize((3000, 2000))
    photo.paste(PIL.Image.open(SAMPLES / "people/astronaut.jpg").resize((200, 200)), (2400, 1500))
    photo.save(tmp_path / "far.tga")

    page = visit("find-faces?tab=Download")
    expect(page.get_by_text("10 faces found")).to_be_in_viewport()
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
