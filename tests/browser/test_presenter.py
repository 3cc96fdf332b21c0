"""Presenter mode. Set VISREC_SCREENS to a folder to keep a picture of every screen."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from devkit import lecture
from devkit.server import patched, serve, settle
from visrec.data import weights
from visrec.ui.site import LABS

PROJECTOR = {"width": 1920, "height": 1080}
NETWORK_FOLDER = str(weights.path().parent)  # read before the tests hide the downloads


@pytest.fixture(scope="module")
def server(browser):
    """With the Pretrained steps, if the network's weights are on this machine."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(weights.FOLDER_SETTING, NETWORK_FOLDER)
        with serve(command=patched()) as started:
            yield started


@pytest.mark.parametrize("lab", [lab.path for lab in LABS])
def test_every_screen_reads_from_the_back_row(visit, lab):
    page, report = visit(f"{lab}?present=1", viewport=PROJECTOR), []
    for place, (title, selector) in enumerate(lecture.screens(page), 1):
        report += [f"{title}: {problem}" for problem in lecture.problems(page, selector)[:4]]
        if folder := os.environ.get("VISREC_SCREENS"):
            page.screenshot(path=Path(folder) / f"{lab}-{place:02}.png")
    assert lecture.position(page)[1] > 2
    assert not report, "\n".join(["", *report])


def test_keys_turn_the_page_and_the_address_follows(visit):
    page = visit("scenes?tab=Evaluate")
    page.get_by_role("button", name="Present").click()
    expect(page.locator(".position")).to_contain_text("1 /")
    for key, place in ("ArrowRight", 2), ("Space", 3), ("PageUp", 2):
        page.keyboard.press(key)
        assert lecture.position(page)[0] == place
    page.reload()
    expect(page.locator(".position")).to_contain_text("2 /")
    expect(page.locator("h3:visible")).to_have_count(1)
    page.keyboard.press("End")
    expect(page.locator(".st-key-result")).to_be_visible()
    assert "step=result" in page.url

    page.keyboard.press("Escape")
    expect(page.get_by_role("tab", name="Evaluate")).to_have_attribute("aria-selected", "true")
    settle(page)
    assert page.url.endswith("/scenes?tab=Evaluate")


def test_a_slider_keeps_its_arrows_unless_the_mouse_dragged_it(visit):
    page = visit("skin?present=1&step=2")
    page.get_by_role("button", name="Photo and settings").click()
    slider = page.locator(".st-key-threshold input")
    before = int(slider.input_value())
    slider.press("ArrowRight")
    assert (int(slider.input_value()), lecture.position(page)[0]) == (before + 1, 2)

    box = slider.locator("xpath=../..").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 60, box["y"], steps=4)
    page.mouse.up()
    settle(page)
    dragged = int(slider.input_value())
    page.keyboard.press("ArrowRight")
    assert dragged > before + 1
    assert (int(slider.input_value()), lecture.position(page)[0]) == (dragged, 3)
    assert f"threshold={dragged}" in page.url
    assert "step=3" in page.url


def test_the_handout_stands_alone(visit, tmp_path):
    page = visit("scenes?present=1", color_scheme="dark")
    titles = page.locator("[class*=st-key-told-] h3").all_text_contents()
    with page.expect_download(timeout=120_000) as started:
        page.get_by_role("button", name="Handout").click()
    started.value.save_as(file := tmp_path / started.value.suggested_filename)

    paper = page.context.browser.new_page(offline=True)
    paper.set_content(file.read_text(encoding="utf-8"))
    assert paper.locator("[class*=st-key-told-] h3").all_text_contents() == titles
    assert paper.locator("script, canvas, [src]:not([src^='data:'])").count() == 0
    assert paper.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    assert paper.locator(".handout-chart").count() == page.locator(".js-plotly-plot").count()
    expect(paper.locator(".katex").first).to_be_visible()
    expect(paper.locator("h1")).to_have_css("color", "rgb(31, 29, 43)")  # dark ink, for paper
    paper.close()
