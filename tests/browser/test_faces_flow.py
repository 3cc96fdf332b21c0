import io
import re
import zipfile

import numpy as np
import PIL.Image
from playwright.sync_api import expect

from devkit.server import settle
from devkit.teacher import Teacher
from visrec import faces, objects, read_collection
from visrec.data.bundled import SAMPLES

GRACE = SAMPLES / "people/grace_hopper.jpg"


def another_photo_of_grace():
    file = io.BytesIO()
    photo = PIL.Image.open(GRACE).rotate(4).resize((1536, 1800)).point(lambda level: level // 2)
    photo.save(file, "JPEG")
    return {"name": "later.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def downloaded(page, button, path):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    download.value.save_as(path)
    return path


def test_add_yourself_be_recognized_fix_the_box_and_save(visit, tmp_path):
    page = visit("recognize?tab=Add+yourself")
    lab = page.locator(".st-key-lab")
    lab.locator("input[type=file]").first.set_input_files(another_photo_of_grace())  # the set's
    expect(lab).to_contain_text("later.jpg")
    expect(lab).to_contain_text("Refined: unknown")

    page.get_by_role("textbox", name="Name").fill("Grace")
    page.get_by_role("textbox", name="Name").blur()
    settle(page)
    for tab in ("Steps", "Add yourself"):  # the name must outlast its box
        page.get_by_role("tab", name=tab).click()
        settle(page)
    page.get_by_label("Photos of this person").first.set_input_files(GRACE)
    expect(lab).to_contain_text("Refined: Grace")

    settle(page)
    lab.get_by_role("button", name="Fix the box").click()
    canvas = page.get_by_role("dialog").locator("canvas").last
    canvas.hover()
    area = canvas.bounding_box()
    page.mouse.move(area["x"] + 0.1 * area["width"], area["y"] + 0.7 * area["height"])
    page.mouse.down()
    page.mouse.move(area["x"] + 0.4 * area["width"], area["y"] + 0.95 * area["height"], steps=4)
    page.mouse.up()
    settle(page)
    page.get_by_role("button", name="Done").click()
    expect(lab).to_contain_text("Refined: unknown")

    page.get_by_role("tab", name="Download").click()
    saved = downloaded(page, "Refined model", tmp_path / "model.json")
    assert "Grace" in objects.load_models(saved).classes


def test_the_downloaded_eigenfaces_follow_the_slider(visit, tmp_path):
    page = visit("eigenfaces?r=7&tab=Download")
    expect(page.locator(".st-key-lab img").first).to_be_in_viewport(ratio=1)
    page.get_by_role("slider", name="Number of eigenfaces").first.press("ArrowRight")
    expect(page.locator(".st-key-viewer-numbers b").first).to_have_text("8")
    settle(page)
    with zipfile.ZipFile(downloaded(page, "Eigenfaces (zip)", tmp_path / "faces.zip")) as archive:
        assert np.load(archive.open("eigenfaces.npz"))["eigenfaces"].shape == (8, 112, 92)
    table = (
        downloaded(page, "Features (CSV)", tmp_path / "features.csv")
        .read_text("utf-8-sig")
        .splitlines()
    )
    assert (len(table), table[0].split(",")[-1]) == (401, "w8")


def test_the_threshold_comes_from_the_link_and_resets(visit):
    page = visit("verify?threshold=0")
    expect(page.get_by_text("✗ a false reject")).to_be_visible()
    expect(page.get_by_text("true claims are turned away").first).to_be_in_viewport()
    page.get_by_role("button", name="Reset settings").click()
    expect(page.locator(".st-key-viewer-verdict")).to_contain_text("Accepted")
    page.get_by_role("radio", name="Refined").click()
    expect(page.locator(".st-key-viewer-verdict")).to_contain_text("the threshold, 0.840")


def test_a_name_just_typed_goes_with_the_files_and_remove_can_be_clicked_twice(visit):
    page = visit("recognize?tab=Add+yourself")
    lab = page.locator(".st-key-lab")
    for name in ("Grace", "Twin"):
        page.get_by_role("textbox", name="Name").fill(name)  # no Enter, and no click elsewhere
        page.get_by_label("Photos of this person").first.set_input_files(GRACE)
        expect(lab).to_contain_text(name + ".")
        settle(page)
    expect(lab).to_contain_text("You added Grace, Twin.")
    page.get_by_role("button", name=re.compile("Remove$")).last.dblclick()
    expect(lab).to_contain_text("You added Grace.")


def test_a_clicked_cell_the_class_figures_and_the_picture_outlast_a_reload(visit):
    page = visit("recognize?tab=Evaluate&picture=s02/07.png&matrix=Nearest+face")
    page.get_by_text("Figures for each class").click()
    expect(page).to_have_url(re.compile("figures=true"))
    settle(page)
    page.locator(".js-plotly-plot .nsewdrag").click()
    expect(page).to_have_url(re.compile("cell=s"))
    settle(page)
    address = page.url
    page.reload()
    expect(page.get_by_text("in this cell")).to_be_visible()
    expect(page.locator(".stDataFrame")).to_be_visible()
    expect(page.locator(".st-key-lab")).to_contain_text("Test picture: s02")
    assert page.url == address
    for is_open in ("false", "true"):  # each click counts, however many follow each other
        page.get_by_text("Figures for each class").click()
        page.wait_for_function(f"location.search.includes('figures=true') === {is_open}")
        settle(page)


def test_a_face_in_a_group_is_clicked_and_added(visit):
    page = visit("recognize?query=Photo&photo=Collage+of+separate+pictures")
    faces = page.get_by_role("button", name=re.compile(r"^Face \d+:"))
    expect(faces).to_have_count(10)
    stranger = page.get_by_role("button", name="unknown", pressed=False).first
    face = page.get_by_role(
        "button", name=stranger.get_attribute("aria-label").removesuffix("unknown")
    )
    face.click()
    expect(face).to_have_attribute("aria-pressed", "true")
    settle(page)
    page.get_by_role("textbox", name="Who is the chosen face?").fill("<b>ليلى</b> 李")
    page.get_by_role("button", name="Add this face").click()
    expect(face).to_have_text("<b>ليلى</b> 李")
    expect(page.get_by_text("Known from one news photo")).to_be_visible()


def test_a_face_is_rebuilt_during_the_drag_and_built_up_by_the_player(visit):
    t = Teacher(visit("eigenfaces"), SAMPLES)
    train = read_collection(SAMPLES / "faces").train
    with t.dragging("Number of eigenfaces", 0.6):
        rank = int(t.reads(r"(\d+) numbers in place of"))
        shown = t.canvas("rebuilt")[..., 0]
        assert "r=" not in t.page.url
    space = faces.fit_eigenfaces(train.images, rank)
    expected = space.reconstruct(space.project(train.images[:1]))[0].clip(0, 255)
    assert rank > 100
    assert np.abs(shown - expected).max() < 1.5
    assert t.page.url.endswith(f"r={rank}")

    mean = t.canvas("build-sum")
    t.press("Play")
    t.sees("The sum at r = 3")
    assert (t.canvas("build-sum") != mean).any()

    t.tab("Walk")
    mean = t.canvas("walk")
    with t.dragging("Eigenface 2", 0.9):
        assert np.abs(t.canvas("walk") - mean).max() > 30


def test_the_answer_and_the_verdict_change_during_the_drag(visit):
    t = Teacher(visit("recognize?tab=Download"), SAMPLES)
    with t.dragging("Number of eigenfaces", 0.08):
        expect(t.page.locator(".st-key-viewer-classic")).to_contain_text("✗ wrong")
        assert "r=" not in t.page.url
    t = Teacher(visit("verify"), SAMPLES)
    with t.dragging("Threshold", 0.5):
        t.sees("False rejects: 0 of 100")
        line, plot = (
            t.page.locator(f".st-key-viewer-histogram {part}").bounding_box()["width"]
            for part in (".face-line", ".plot")
        )
        assert 0.45 < line / plot < 0.55
        assert "threshold" not in t.page.url
