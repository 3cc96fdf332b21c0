import zipfile

import numpy as np
from playwright.sync_api import expect

from devkit.server import settle
from devkit.teacher import Teacher
from visrec import read_image
from visrec.data.bundled import SAMPLES
from visrec.data.exports import jpeg, png
from visrec.data.images import read_mask


def canvas(page):
    return page.locator(".stage canvas")


def overlay(page):
    return page.locator(".stage .tint").get_attribute("src")


def press(page, *names):
    for name in names:
        page.locator(".tools").get_by_role("button", name=name).first.click()


def on_screen(page, points):
    box = canvas(page).bounding_box()
    return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in points]


def stroke(page, *points):
    first, *others = on_screen(page, points)
    page.mouse.move(*first)
    page.mouse.down()
    for point in others:
        page.mouse.move(*point, steps=3)
    page.mouse.up()
    settle(page)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).first.click()
    return started.value.path()


def test_k_follows_the_hand_words_light_up_and_k_means_plays(visit):
    teacher = Teacher(page := visit("sky"), None)
    before = teacher.canvas("classic")
    with teacher.dragging("Colors per class", 0.01):
        held = teacher.canvas("classic")
        teacher.sees("2 words")
    assert (held != before).any()

    page.locator("[data-turns=word]").first.hover()
    teacher.sees("Sky 1 has")
    np.testing.assert_array_equal(teacher.canvas("word-pixels")[..., 3], held[..., 3])

    error = r"(\d+) mean squared distance: sky"
    at_first, player = teacher.reads(error), page.get_by_role("group", name="Rounds of k-means")
    player.get_by_role("button", name="Play").click()
    teacher.sees("Round 1 of")
    player.get_by_role("button", name="Pause").click()
    assert int(teacher.reads(error)) < int(at_first)

    teacher.tab("Download")
    np.testing.assert_array_equal(read_mask(download(page, "Classic mask")), held[..., 3] > 0)


def test_strokes_retrain_and_outlive_a_setting_and_a_page_switch(visit):
    page = visit("sky?tab=Download")
    expect(canvas(page)).to_be_in_viewport(ratio=1)
    untouched = overlay(page)
    stroke(page, (0.5, 0.9))
    expect(page.get_by_text("Trained on 3 samples")).to_be_visible()
    press(page, "Paint")
    stroke(page, (0.2, 0.8), (0.8, 0.8))  # calls the ground sky, which no model would by itself
    expect(page.get_by_text("only one class")).to_be_visible()
    press(page, "Not sky")
    stroke(page, (0.2, 0.1), (0.8, 0.1))
    expect(page.get_by_text("Trained on your labels on 1 photo")).to_be_visible()
    settle(page)
    taught = overlay(page)
    assert taught != untouched
    found = read_mask(download(page, "Refined mask"))
    assert found[288, 120:360].all()
    assert not found[36, 120:360].any()

    page.get_by_role("slider", name="Colors per class").first.press("ArrowRight")
    for lab in ("Skin", "Sky"):
        page.get_by_role("button", name="Segment").first.click()
        page.get_by_role("menuitem", name=lab).click()
        expect(page.get_by_role("heading", name=lab, exact=True)).to_be_visible()
        settle(page)
    expect(page.get_by_text("Trained on your labels on 1 photo")).to_be_visible()
    settle(page)
    assert overlay(page) == taught

    press(page, "Paint", "Clear")
    expect(page.locator(".stage .tint")).to_have_attribute("src", untouched)
    press(page, "Undo")
    expect(page.locator(".stage .tint")).to_have_attribute("src", taught)


def test_lasso_and_eraser_make_the_mask_that_downloads(visit):
    page = visit("sky?tab=Download")
    press(page, "Paint", "Lasso")
    stroke(page, (0.1, 0.05), (0.9, 0.05), (0.9, 0.25), (0.1, 0.25))
    press(page, "Erase")
    stroke(page, (0.5, 0.02), (0.5, 0.3))
    mask = read_mask(download(page, "The sky you painted"))
    assert mask.shape == (360, 480)
    assert mask[25:85, 60:200].all()
    assert not mask[:, 240].any()
    assert not mask[95:].any()


def test_a_finger_scrolls_on_a_phone_until_painting_is_on(visit):
    page = visit("sky", viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    touch = page.context.new_cdp_session(page)

    def swipe(*points):
        for number, (x, y) in enumerate(on_screen(page, points)):
            kind = "touchMove" if number else "touchStart"
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)

    top = canvas(page).bounding_box()["y"]
    swipe((0.2, 0.1))
    swipe((0.5, 0.5), (0.5, 0.4), (0.5, 0.3))
    assert canvas(page).bounding_box()["y"] < top
    expect(page.get_by_text("Trained on 3 samples")).to_be_visible()
    press(page, "Paint")
    canvas(page).scroll_into_view_if_needed()
    swipe((0.2, 0.6), (0.6, 0.7))
    expect(page.get_by_text("Mark something that is not sky")).to_be_visible()


def test_homework_a_photo_its_painted_copy_and_a_zip_of_tests(visit):
    def upload(place, **files):
        given = [
            {"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": d} for n, d in files.items()
        ]
        page.locator(".st-key-controls input[type=file]").nth(place).set_input_files(given)

    photo = read_image(SAMPLES / "sky/china.jpg")
    is_sky = read_mask(SAMPLES / "sky/masks/china.png")
    page = visit("sky?tab=Download")
    upload(0, train=jpeg(photo), test=(SAMPLES / "sky/sunset.jpg").read_bytes())
    expect(page.get_by_text("All 2 test results")).to_be_visible()
    settle(page)
    upload(1, train_painted=jpeg(np.where(is_sky[..., None], (0, 255, 0), photo).astype("u1")))
    expect(page.get_by_text("Trained on your labels on 1 photo")).to_be_visible()
    settle(page)
    with zipfile.ZipFile(download(page, "test result")) as archive:
        assert len(archive.namelist()) == 7
        assert read_mask(archive.read("test-refined-mask.png")).shape == (683, 1024)


def test_the_page_asks_whose_mask_it_is_and_clears_it(visit):
    photo = read_image(SAMPLES / "sky/china.jpg")
    files = {
        "a.jpg": jpeg(photo),
        "b.jpg": jpeg(photo[::-1]),
        "mask.png": png(read_mask(SAMPLES / "sky/masks/china.png")),
    }
    page = visit("sky")
    given = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    page.locator("input[type=file]").first.set_input_files(given)
    page.get_by_role("button", name="Choose its photo").click()
    page.get_by_role("menuitem", name="a.jpg").click()
    expect(page.get_by_text("mask.png on a.jpg")).to_be_in_viewport()
    settle(page)
    page.locator("[class*=st-key-clear-sky] button").first.click()
    expect(page.get_by_text("Trained on 3 samples")).to_be_visible()


def test_a_slider_does_not_resend_strokes_but_a_reload_does(visit):
    page = visit("sky")
    press(page, "Paint")
    stroke(page, (0.2, 0.1), (0.8, 0.1))
    frames = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame))
    )
    page.reload()
    expect(page.get_by_text("Strokes on hill.jpg")).to_be_visible()
    settle(page)
    press(page, "Paint")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    assert any(b"is_class\\" in frame for frame in frames)
    frames.clear()
    with Teacher(page, None).dragging("Opacity", 0.999):
        expect(page.locator(".stage .tint")).to_have_css("opacity", "1")
    assert "sky-opacity=1" in page.url
    assert not any(b"is_class\\" in frame for frame in frames)
