"""A link, a reload, Back and Reset agree with what every lab's controls show."""

import pytest
from playwright.sync_api import expect

from devkit.server import patched, serve, settle
from visrec.data.bundled import SAMPLES
from visrec.ui.site import LABS

TALL = {"width": 1366, "height": 1200}
SHOWN = """() => [...document.querySelector(".stMain")
  .querySelectorAll("input, textarea, [role=radio], [role=tab]")]
  .filter((each) => each.type !== "file" && !each.closest("[class*=st-key-code]"))
  .map((each) => [each.ariaLabel ?? each.textContent,
    each.type === "checkbox" ? each.checked
      : each.ariaChecked ?? each.ariaSelected ?? each.value])"""


def shown(page):
    settle(page)
    return page.evaluate(SHOWN)


def move_every_control(page):
    """Menus go first, since they may bring other sliders."""
    controls = page.locator(".st-key-lab")
    for number in range(controls.get_by_role("combobox").count()):
        controls.get_by_role("combobox").nth(number).click()
        page.get_by_role("option").nth(min(1, page.get_by_role("option").count() - 1)).click()
        settle(page)
    for text in controls.locator("textarea:visible, .stTextInput input:visible").all():
        text.fill("1 2; 3 4")
        text.blur()
    for toggle in controls.locator(".stCheckbox label:visible").all():
        toggle.click()
    for slider in controls.locator(".stSlider:visible").all():
        slider.get_by_role("slider").press("ArrowLeft")
        page.wait_for_timeout(300)


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.path)
def test_a_link_a_reload_back_and_reset(visit, server, lab):
    page = visit("", viewport=TALL)
    page.locator(".st-key-cards").get_by_role("link", name=lab.title).click()
    page.get_by_role("tab", name="Download").click()
    at_first = shown(page)
    move_every_control(page)
    changed, address = shown(page), page.url
    assert changed != at_first

    assert shown(visit(address.removeprefix(server.url + "/"), viewport=TALL)) == changed
    page.get_by_role("link", name="visrec").first.click()
    expect(page.locator(".st-key-cards")).to_be_visible()
    assert page.url.rstrip("/") == server.url
    page.go_back()
    expect(page.get_by_role("tab", name="Download")).to_be_visible()
    assert (shown(page), page.url) == (changed, address)
    page.reload()
    assert (shown(page), page.url) == (changed, address)

    page.get_by_role("button", name="Reset settings").click()
    expect(page).to_have_url(f"{server.url}/{lab.path}?tab=Download")
    assert (shown(page), page.url) == (at_first, f"{server.url}/{lab.path}?tab=Download")
    page.go_back()
    expect(page.locator(".st-key-cards")).to_be_visible()


def test_under_a_base_path_charts_uploads_and_downloads_work(visit):
    flags = "--server.baseUrlPath=course/vision", "--server.headless=true"
    with serve(*flags, command=patched(streamlit=True)) as server:
        page = visit("course/vision/skin?tab=Colorspace", at=server.url, viewport=TALL)
        expect(page.locator(".js-plotly-plot canvas").first).to_be_visible()
        page.locator("input[type=file]").first.set_input_files(SAMPLES / "sky/sunset.jpg")
        expect(page.get_by_role("button", name="Remove this photo")).to_be_visible()
        page.get_by_role("tab", name="Download").click()
        with page.expect_download() as started:
            page.get_by_role("button", name="Classic mask", exact=True).click()
        assert started.value.suggested_filename == "sunset-classic-mask.png"
