import json
import zipfile

import numpy as np
from playwright.sync_api import expect

from devkit.server import settle
from devkit.teacher import Teacher
from visrec import read_image


def upload(page, position, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").nth(position).set_input_files(file)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    return started.value.path()


def test_own_dishes_become_a_submission(visit):
    page = visit("recipes?tab=Download")
    upload(page, 0, "mine.csv", "cuisine;ingredients\n" + "a;oats, milk\n" * 6 + "=b;rye\n" * 6)
    expect(page.get_by_text("12 dishes, 2 cuisines, 3 ingredients")).to_be_visible()
    settle(page)
    test = [{"id": 8, "ingredients": ["dark rye"]}, {"id": 4, "ingredients": ["Oats"]}]
    upload(page, 1, "test.json", json.dumps(test))
    rows = download(page, "id,cuisine for 2 dishes").read_text().split()
    assert rows == ["id,cuisine", "8,'=b", "4,a"]


def test_a_typed_matrix_is_cut_and_downloaded(visit):
    page = visit("svd?tab=Download")
    editor = page.get_by_role("textbox", name="Matrix M")
    page.get_by_role("button", name="Load an example").click()
    page.get_by_role("menuitem", name="Zero").click()
    expect(editor).to_have_value("0 0 0\n0 0 0")
    settle(page)
    editor.fill("1\t0\t0\n0\t3\t0\n0\t0\t2")
    editor.blur()
    expect(page.get_by_text("M, of rank 3")).to_be_in_viewport()
    page.get_by_role("slider", name="of the matrix").first.press("ArrowRight")
    expect(page.get_by_text("The closest of rank 2")).to_be_visible()
    page.wait_for_timeout(300)  # a slider reports when the keys rest
    settle(page)
    with zipfile.ZipFile(download(page, "Every matrix")) as archive:
        approximation = np.loadtxt(archive.open("M-rank-2.csv"), delimiter=",")
    assert np.allclose(approximation, np.diag([0, 3, 2]))


def test_the_photo_follows_the_hand_and_equals_its_download(visit):
    t = Teacher(visit("svd?tab=Download"), None)
    before = t.canvas("rebuilt")
    with t.dragging("Rank k of the photo", 0.99):
        t.sees("Rank 100: error")
        held = t.canvas("rebuilt")
        assert "svd-photo-k" not in t.page.url
    assert np.abs(held - before).mean() > 5
    assert np.abs(held[..., :3] - read_image(t.download("The photo at rank 100"))).max() <= 1


def test_recipes_follow_the_folds_a_pointer_and_a_player(visit):
    t = Teacher(visit("recipes"), None)
    with t.dragging("Folds", 0.01):
        t.sees("40.6%")
    counts = t.page.locator(".st-key-viewer-counts")
    counts.get_by_text("coconut milk").hover()
    expect(counts.locator(".bars span").first).to_have_text("thai")
    ruled_out = t.page.locator(".st-key-viewer-vetoes .out")
    assert ruled_out.count() > 0
    t.page.locator(".st-key-viewer-player-vetoes").get_by_role("button", name="Play").click()
    expect(ruled_out).to_have_count(0)
