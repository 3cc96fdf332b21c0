"""What Eigenfaces, Recognize and Verify have in common."""

import re

import numpy as np
import pytest

from devkit import uploads
from devkit.views import frames_shown
from tests.pages.faces.helpers import GRACE, added, page_html, words
from tests.pages.helpers import press
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.ui.pickers.photos import Photo

TABS = {
    "eigenfaces": ["Steps", "Walk", "Face space", "Evaluate", "Download"],
    "recognize": ["Steps", "Add yourself", "Accuracy by r", "Evaluate", "Download"],
    "verify": ["Steps", "Evaluate", "Download"],
}
EVERY_TAB = [(path, tab) for path, tabs in TABS.items() for tab in tabs]


def own_set(*pictures):
    """These (file name, sample face) pairs as the chosen set."""
    files = {name: (SAMPLES / f"faces/{face}.png").read_bytes() for name, face in pictures}
    return uploads.own_set("faces", files)


@pytest.mark.parametrize(("path", "tab"), EVERY_TAB)
@pytest.mark.slow
def test_every_tab_opens_on_the_samples_with_the_notice(open_page, path, tab):
    app = open_page(path, tab=tab)
    assert not app.error
    assert "teaching tool" in words(app)


@pytest.mark.parametrize(
    "pictures",
    [
        [("a/1.png", "s01/01")],
        [("a/1.png", "s01/01"), ("a/2.png", "s01/02"), ("a/3.png", "s01/03")],
        [("a/1.png", "s01/01"), ("b/1.png", "s02/01")],
        [(f"{side}/{name}/1.png", "s01/01") for side in ("train", "test") for name in "ab"],
    ],
    ids=["one picture", "one person", "one picture each", "identical pictures"],
)
@pytest.mark.slow
def test_tiny_sets_get_an_answer_or_a_message_on_every_tab(open_page, pictures):
    for path, tab in EVERY_TAB:
        app = open_page(path, own_set(*pictures), tab=tab)
        if path == "eigenfaces":
            assert "numbers" in words(app) or "not identical" in app.error[0].value
        else:
            assert "Refined:" in words(app) or "The distance" in words(app)


def test_every_eigenface_rebuilds_a_training_face_exactly(open_page):
    assert "0.0 gray levels of error" in words(open_page("eigenfaces", r=199))


@pytest.mark.parametrize(
    ("path", "scores"),
    [("recognize", "88.5%.*▲ 92.0%.*▼ 79.5%.*▲ 100.0%"), ("verify", "93.4%.*▼ 90.5%.*▲ 99.6%")],
)
@pytest.mark.slow
def test_the_ladder_also_shows_where_it_gets_worse(open_page, path, scores):
    assert re.search(scores, frames_shown(open_page(path), ladder=4))


@pytest.mark.parametrize("shape", [(1, 1), (300, 400), (2, 5000)])
@pytest.mark.parametrize("path", TABS)
def test_a_photo_without_a_face_says_so(open_page, path, shape):
    photo = Photo("black.png", png(np.zeros(shape, np.uint8)))
    app = open_page(path, uploads.own_photo(photo.name, photo.data))
    assert "No face was found" in app.warning[0].value
    assert not app.error


@pytest.mark.parametrize("path", ["recognize", "verify"])
def test_added_people_are_named_beside_the_result_and_cleared_there(open_page, path):
    app = open_page(path, added(Grace=GRACE))
    assert "You added Grace" in words(app)
    press(app, "Remove those added")
    assert "You added" not in words(app)
    assert "40 people, 200 training" in words(app)


@pytest.mark.parametrize(
    ("path", "settings"),
    [
        ("recognize", {"r": 3, "pictures": 1, "picture": "s02/07.png"}),
        ("verify", {"r": 3, "claim": "s04", "picture": "s02/07.png"}),
        ("eigenfaces", {"r": 3, "people": 1, "tab": "Face space"}),
    ],
)
def test_a_link_keeps_a_sets_settings_and_another_set_drops_them(open_page, path, settings):
    app = open_page(path, added(Grace=GRACE), **settings)
    assert set(app.query_params) >= set(settings)
    names = [f"s0{person}/0{n}" for person in (1, 2) for n in range(3, 9)]
    uploads.send(app, own_set(*((f"{name}.png", name) for name in names)))
    assert set(app.query_params) <= {"tab"}
    assert app.slider(key="r").value == app.slider(key="r").max > 3
    app.selectbox(key="faces-set").select("AT&T faces").run()
    assert app.slider(key="r").value == 40


@pytest.mark.parametrize("path", ["recognize", "verify"])
def test_error_rates_are_those_for_the_kind_of_photo(open_page, path):
    assert "test faces" in words(open_page(path, tab="Download"))
    text = words(open_page(path, query="Photo", tab="Download"))
    assert "test faces" not in text
    assert re.search(r"0\.[1-6]\d%(\*\* of the time| False accepts)", text)
    assert "news photos" in text
    classic = words(open_page("verify", query="Photo", verifier="Classic", tab="Download"))
    assert "not measured on ordinary photos" in classic


@pytest.mark.parametrize("path", ["recognize", "verify", "find-faces"])
def test_the_figures_by_skin_lightness_say_how_crude_they_are(open_page, path):
    app = open_page(path, tab="Evaluate")
    assert "Darkest tenth" in page_html(app)
    assert "This is crude" in words(app)
