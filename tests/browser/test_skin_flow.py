import io

import numpy as np
import PIL.Image
from playwright.sync_api import expect

from devkit.server import settle
from devkit.teacher import Teacher
from visrec import read_image, skin
from visrec.data.bundled import SAMPLES


def pictures(page):
    return page.locator(".st-key-lab img").evaluate_all("images => images.map(i => i.src)")


def move(page, label, key="PageUp"):
    page.get_by_role("slider", name=label).first.press(key)
    settle(page)


def upload(page, name, data):
    file = {"name": name, "mimeType": "image/jpeg", "buffer": data}
    page.locator("input[type=file]").first.set_input_files(file)


def phone_photo():
    """Stored on its side at 2400 x 1800, with an orientation tag and the camera's name."""
    exif = PIL.Image.Exif()
    exif[0x0112], exif[0x0110] = 6, "Secret phone"
    file = io.BytesIO()
    photo = PIL.Image.open(SAMPLES / "people/astronaut.jpg").resize((1800, 2400))
    photo.rotate(90, expand=True).save(file, "JPEG", exif=exif)
    return file.getvalue()


def test_a_cold_deep_link_shows_its_settings_and_the_mask_follows_the_hand(visit):
    page = visit("skin?threshold=35")
    slider = page.get_by_role("slider").first
    expect(slider).to_have_value("35")
    expect(page.locator(".st-key-lab img").first).to_be_in_viewport(ratio=1)
    teacher, photo = Teacher(page, None), read_image(SAMPLES / "people/astronaut.jpg")
    with teacher.dragging("Classic threshold", 0.6):
        held = int(slider.input_value())
        mask = skin.textbook().segment(photo, threshold=held)
        np.testing.assert_array_equal(teacher.canvas("classic")[..., 3] > 0, mask)
        teacher.sees(f"{mask.mean():.0%} marked as skin")
        assert "threshold=35" in page.url
    assert f"threshold={held}" in page.url
    page.get_by_role("button", name="Reset settings").click()
    expect(slider).to_have_value("20")


def test_an_upload_downloads_at_full_size_and_outlives_a_bad_file(visit):
    page = visit("skin?tab=Download")
    sample = pictures(page)
    upload(page, "me.JPG", phone_photo())
    expect(page.get_by_role("button", name="Remove this photo")).to_be_visible()
    settle(page)
    mine = pictures(page)
    assert mine != sample

    upload(page, "**notes**.jpg", b"not a picture")
    expect(
        page.get_by_role("alert").filter(has_text="**notes**.jpg is not an image")
    ).to_be_visible()
    settle(page)
    assert pictures(page) == mine

    with page.expect_download() as started:
        page.get_by_role("button", name="Refined overlay").first.click()
    data = started.value.path().read_bytes()
    assert PIL.Image.open(io.BytesIO(data)).size == (1800, 2400)
    assert b"Secret phone" not in data
    assert pictures(visit("skin")) == sample


def test_the_3d_view_follows_the_slider_and_the_pointer_and_keeps_its_camera(visit):
    page = visit("skin?tab=Colorspace", viewport={"width": 1366, "height": 1500})
    plot = page.locator(".js-plotly-plot")
    expect(plot.locator("canvas").first).to_be_visible()
    eye = "plot => Object.values(plot._fullLayout.scene._scene.getCamera().eye)"
    start, box = plot.evaluate(eye), plot.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 250)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + 150, box["y"] + 280, steps=5)
    page.mouse.up()
    settle(page)
    turned = plot.evaluate(eye)
    assert not np.allclose(turned, start, atol=0.1)

    cylinder = "JSON.stringify(document.querySelector('.js-plotly-plot').data[2].y)"
    before = page.evaluate(cylinder)
    teacher = Teacher(page, None)
    page.locator(".st-key-viewer-pixel .pointer").hover(position={"x": 70, "y": 230})
    color = [int(level) for level in teacher.reads(r"The pixel (\d+ \d+ \d+)").split()]
    distance = skin.textbook().distance(np.uint8([[color]])).item()
    teacher.sees(f"{distance:.1f}", "Not skin:")
    dot = "(({x, y, z}) => `${[x, y, z]}`)(document.querySelector('.js-plotly-plot').data[3])"
    page.wait_for_function(f"{dot} === '{','.join(map(str, color))}'")
    with teacher.dragging("Classic threshold", 0.95, which=1):
        page.wait_for_function(f"before => {cylinder} !== before", arg=before)
        teacher.sees("Skin: under the threshold")
    np.testing.assert_allclose(plot.evaluate(eye), turned, atol=0.05)


def test_a_stroke_repairs_the_model_and_outlasts_a_setting_and_a_tab(visit):
    tall = {"width": 1366, "height": 2000}
    page = visit("skin?tab=Repair&photo=Line-up&repair-share=0", viewport=tall)
    darkest_band = "document.querySelector('.js-plotly-plot')?.data?.[1].y[0]"
    page.wait_for_function(f"{darkest_band} < 0.01")
    before = Teacher(page, None).canvas("repaired")

    page.locator(".tools").get_by_role("button", name="Paint").click()
    box = page.get_by_label("Photo to paint on").bounding_box()
    page.mouse.move(box["x"] + 0.765 * box["width"], box["y"] + 0.57 * box["height"])
    page.mouse.down()
    page.mouse.move(box["x"] + 0.765 * box["width"], box["y"] + 0.61 * box["height"], steps=3)
    page.mouse.up()
    page.wait_for_function(f"{darkest_band} > 0.5")
    settle(page)
    assert (Teacher(page, None).canvas("repaired") != before).any()

    move(page, "Opacity")
    for tab in ("Download", "Repair"):
        page.get_by_role("tab", name=tab).click()
        settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name="Painted mask").first.click()
    mask = np.asarray(PIL.Image.open(started.value.path()))
    assert mask.shape == (624, 1230)
    assert mask[368, 941]
    assert mask.mean() < 0.02
    assert "repair-share=0" in page.url
