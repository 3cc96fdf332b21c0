import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from devkit.server import serve, settle
from devkit.teacher import Teacher
from tests.browser import viewer_page as known


@pytest.fixture(scope="module")
def server(browser):
    command = (sys.executable, "-m", "streamlit", "run", known.__file__, "--server.headless=true")
    with serve(command=(*command, "--server.port")) as started:
        yield started


def test_layers_follow_the_hand_and_python_hears_on_release(visit):
    teacher = Teacher(page := visit(""), None)
    with teacher.dragging("Level", 0.8):
        np.testing.assert_array_equal(teacher.canvas("tint")[..., 3] > 0, known.LEVELS <= 8)
        rank_9 = (known.U[..., :9] * known.S[:, None, :9]) @ known.VT[:, :9]
        drawn = teacher.canvas("rank")[..., :3].transpose(2, 0, 1)
        np.testing.assert_allclose(drawn, rank_9.clip(0, 255), atol=0.55)
        face = 128 + np.tensordot(known.WEIGHTS[8], known.BASIS, 1)
        np.testing.assert_allclose(teacher.canvas("sum")[..., 0], face.clip(0, 255), atol=0.55)
        assert teacher.chart("dot")["dot"] == pytest.approx([known.S[0, 8]])
        teacher.sees("Python has 3.")
    teacher.sees("Python has 8.")
    assert "level=8" in page.url

    teacher.slide("Opacity", 0.5)
    expect(page.locator(".st-key-viewer-tint canvas")).to_have_css("opacity", "0.5")
    teacher.slide("Mask", 1)
    np.testing.assert_array_equal(teacher.canvas("masks")[..., 3] > 0, known.MASKS[1])


def test_a_repeated_slider_is_the_same_setting(visit):
    teacher = Teacher(page := visit("?level=5"), None)
    with teacher.dragging("Level", 0.2, which=1):
        np.testing.assert_array_equal(teacher.canvas("tint")[..., 3] > 0, known.LEVELS <= 2)
    teacher.sees("Python has 2.")
    teacher.slide("Level", 4)
    expect(page.get_by_role("slider", name="Level").last).to_have_value("4")
    np.testing.assert_array_equal(teacher.canvas("tint")[..., 3] > 0, known.LEVELS <= 4)


def test_pointing_by_touch_and_keyboard(visit):
    page = visit("", has_touch=True)
    pointer, readout = page.locator(".pointer"), page.locator(".st-key-viewer-readout")
    box = pointer.bounding_box()
    pointer.tap(position={"x": 10.5 / 41 * box["width"], "y": 20.5 / 30 * box["height"]})
    for level in known.LEVELS[20, 10:16]:
        expect(readout).to_have_text(f"{level / 4:.2f} {'<b>' if level > 5 else 'low'}")
        pointer.press("ArrowRight")


def test_the_ladder_steps_plays_and_outlasts_a_rerun(visit):
    teacher = Teacher(page := visit(""), None)
    teacher.press("Step on")
    teacher.slide("Level", 4)
    teacher.sees("▼ 0.40", "Why b")
    teacher.press("a 0.50")
    teacher.sees("Why a")
    teacher.press("Play")
    teacher.sees("▲ 0.90", "Why c")
    settle(page)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
