import pytest
from playwright.sync_api import expect

from devkit.server import patched, serve, settle
from visrec import read_collection
from visrec.data.bundled import SAMPLES

SCENES = SAMPLES / "scenes"
TALL = {"width": 1366, "height": 1600}


def press(page, name, role="button"):
    page.get_by_role(role, name=name).last.click()
    settle(page)


def add_class(page, name, folder=None):
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("New class").fill(name)
    press(page, "Add class")
    if folder:
        files = sorted((SCENES / folder).iterdir())[:3]
        dialog.locator("input[type=file]").first.set_input_files(files)
        expect(dialog.locator(".gallery img")).to_have_count(3)
        settle(page)


def click_cell(page, row, column, size=4):
    box = page.locator(".st-key-chart-matrix-scenes .nsewdrag").bounding_box()
    x, y = box["width"] * (column + 0.5) / size, box["height"] * (row + 0.5) / size
    page.mouse.move(box["x"] + x - 5, box["y"] + y, steps=9)  # across other cells, and no pause
    page.mouse.click(box["x"] + x, box["y"] + y)
    settle(page)


def test_a_cell_opens_by_click_and_by_keyboard(visit):
    page = visit("scenes?tab=Evaluate&matrix=Classic&channel-bins=1", viewport=TALL)
    titles = page.locator(".gallery b")
    click_cell(page, row=1, column=0)  # with one bin, everything is taken for the first class
    expect(titles).to_have_text(["indoor", "taken for buildings"] * 2)
    expect(page.locator(".gallery img")).to_have_count(4)
    click_cell(page, row=1, column=3)
    expect(titles).to_have_count(0)

    page.get_by_role("combobox", name="Click a cell").focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("woods_garden → b")
    expect(page.get_by_role("option")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["woods_garden", "taken for buildings"] * 3)
    click_cell(page, row=1, column=3)
    expect(titles).to_have_count(0)


@pytest.fixture
def impatient_server(browser):
    """Shows a progress bar for all work, as a real server does for slow work."""
    with serve(command=patched("waiting.QUIET_SECONDS = 0")) as server:
        yield server.url


def test_class_by_class_from_uploads_and_the_camera(impatient_server, visit):
    page = visit("scenes", at=impatient_server, viewport=TALL)
    press(page, "Your own")
    add_class(page, "rooms", "indoor")
    add_class(page, "spare", "buildings")
    press(page, "Remove class")
    press(page, "Remove it and its pictures")
    add_class(page, "woods", "woods_garden")
    page.get_by_label("Class name").fill("**test**/<b>")
    page.get_by_label("Class name").press("Enter")
    expect(page.get_by_text("Pictures of **test**/<b>: 3")).to_be_visible()
    page.get_by_text("Use the camera").click()
    press(page, "Take photo")
    expect(page.get_by_text("Pictures of **test**/<b>: 4")).to_be_visible()
    with page.expect_download() as started:
        press(page, "Save as a zip")
    saved = read_collection(started.value.path())
    assert sorted(saved.labels) == ["**test**/<b>"] * 4 + ["rooms"] * 3

    press(page, "Done")
    expect(page.get_by_text("2 classes, all 7 pictures train")).to_be_visible()
    press(page, "visrec", role="link")
    page.go_back()
    expect(page.get_by_text("2 classes, all 7 pictures train")).to_be_visible()
    stranger = visit("scenes?scenes-set=Yours:+class+by+class", at=impatient_server)
    expect(stranger.get_by_text("4 classes, 23 train, 11 test")).to_be_visible()


def test_a_folder_upload_is_reviewed_and_a_box_dragged(visit, tmp_path):
    for label, source in (("room", "indoor/hall.jpg"), ("wood", "woods_garden/tree.jpg")):
        (tmp_path / label).mkdir()
        (tmp_path / label / "1.jpg").write_bytes((SCENES / source).read_bytes())
    (tmp_path / "wood/2.jpg").write_bytes(b"broken")
    page = visit("scenes", viewport=TALL)
    press(page, "Your own")
    press(page, "A folder or zip", role="tab")
    with page.expect_file_chooser() as chooser:
        page.get_by_label("A whole folder").click()
    chooser.value.set_files(tmp_path)
    expect(page.get_by_text("2 classes, all 2 pictures train")).to_be_visible()
    press(page, "Review")
    press(page, "Skipped files (1)", role="tab")
    expect(page.get_by_role("dialog")).to_contain_text("wood/2.jpg")

    press(page, "Draw a box", role="tab")
    box = page.get_by_role("dialog").locator("canvas").bounding_box()
    page.mouse.move(box["x"] + 50, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + 100, box["y"] + 250, steps=4)
    page.mouse.up()
    expect(page.get_by_text("Cropped to a box: 1 of 2")).to_be_visible()
    crop = page.get_by_role("dialog").locator(".gallery img")
    assert 3.5 < crop.evaluate("image => image.naturalHeight / image.naturalWidth") < 4.5
    press(page, "Use the whole picture")
    expect(page.get_by_text("Cropped to a box")).to_have_count(0)


@pytest.mark.parametrize("milliseconds_held", [0, 700])
def test_renaming_a_class_and_at_once_clicking_another_both_count(visit, milliseconds_held):
    page = visit("scenes")
    press(page, "Your own")
    add_class(page, "pen")
    add_class(page, "mug")
    page.get_by_label("Class name").fill("cup")
    page.get_by_role("button", name="pen (0)").click(delay=milliseconds_held)
    expect(page.get_by_role("button", name="cup (0)")).to_be_visible()
    settle(page)
    expect(page.get_by_label("Class name")).to_have_value("pen")
