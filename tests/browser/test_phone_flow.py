import pytest
from playwright.sync_api import expect

from devkit.server import settle
from visrec.data.bundled import SAMPLES

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def test_the_camera_comes_first_and_the_result_comes_into_view(visit):
    page = visit("", **PHONE)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Scenes").tap()
    expect(page.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()
    settle(page)
    camera, picture = page.get_by_role("button", name="Camera"), page.locator(".st-key-asked-about")
    expect(camera).to_be_in_viewport(ratio=1)
    assert camera.bounding_box()["y"] < picture.bounding_box()["y"]

    menu = page.get_by_role("combobox", name="Picture of the set")
    menu.evaluate("(menu) => menu.scrollIntoView({ block: 'center' })")
    expect(picture).not_to_be_in_viewport()
    menu.tap()
    page.get_by_role("option").nth(2).tap()
    expect(picture).to_be_in_viewport(ratio=1)

    settle(page)
    menu.scroll_into_view_if_needed()
    page.get_by_label("Upload photos").set_input_files(SAMPLES / "sky/sunset.jpg")
    expect(picture).to_contain_text("sunset.jpg")
    expect(picture).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("lab", ["skin", "recognize", "verify"])
def test_the_main_slider_is_on_screen_with_its_picture(visit, lab):
    page = visit(lab, **PHONE)
    expect(page.locator(".st-key-lab [data-docked] .stSlider")).to_be_in_viewport(ratio=1)
    expect(page.locator(".st-key-result .viewer").first).to_be_in_viewport()
    page.get_by_role("tab", name="Steps").scroll_into_view_if_needed()
    expect(page.locator("[data-docked]")).to_have_count(0)
