"""Every lab, with every control at its ends, garbled links and odd photos: never a traceback."""

import numpy as np
import pytest

from devkit.uploads import own_photo
from visrec.data.exports import png
from visrec.ui.site import LABS

pytestmark = pytest.mark.slow

LONG_MENU = 6  # of a menu with more choices, such as people or photos, only the ends are tried
NOISE = np.random.default_rng(0).integers(0, 256, (3, 5000, 3), np.uint8)
ODD_PHOTOS = {
    "1x1": np.full((1, 1, 3), (200, 150, 120), np.uint8),
    "black": np.zeros((120, 160, 3), np.uint8),
    "long": NOISE,
}
GARBLE = ["nan", "-1e999", "", "[*<b>%{x}", "1,2", "9" * 30]

every_lab = pytest.mark.parametrize("path", [lab.path for lab in LABS])


def tabs_of(app):
    return [tab.label for tab in app.tabs]


def slider_ends(app):
    for slider in app.slider:
        yield slider, [type(slider.value)(end) for end in (slider.min, slider.max)]
    for slider in app.select_slider:
        stops = app.session_state["address"].options[slider.key.split("--again")[0]]
        yield slider, [stops[0], stops[-1]]


def choices(app):
    for menu in [*app.selectbox, *app.button_group, *app.radio]:
        options = menu.options
        yield menu, options if len(options) <= LONG_MENU else [options[0], options[-1]]
    for toggle in [*app.toggle, *app.checkbox]:
        yield toggle, [True, False]


def move(controls, tried):
    """Give each control a value that it has not had yet, and say which."""
    moves = []
    for control, values in controls:
        name = control.key or control.label
        if untried := [value for value in values if (name, value) not in tried]:
            control.set_value(untried[0])
            moves.append((name, untried[0]))
    tried.update(moves)
    return moves


@every_lab
def test_every_control_at_its_ends_on_every_tab(open_page, path):
    for tab in tabs_of(open_page(path)):
        app, tried = open_page(path, tab=tab), set()
        # Sliders go first, since a choice can hide them or bring new ones.
        while moves := move(slider_ends(app), tried) or move(choices(app), tried):
            assert not app.run().exception, (tab, moves)
        assert tried
        assert app.session_state["tab"] == tab


@every_lab
@pytest.mark.parametrize("garble", GARBLE)
def test_a_garbled_link_gives_a_whole_page(open_page, path, garble):
    settings = ["tab", "photo", "unheard of", *open_page(path).session_state["address"].drawn]
    app = open_page(path, **dict.fromkeys(settings, garble))
    assert app.subheader[-1].value == "Try this"


@every_lab
@pytest.mark.parametrize("name", ODD_PHOTOS)
def test_an_odd_photo_gives_a_result_or_a_message_on_every_tab(open_page, path, name):
    app = open_page(path, own_photo("odd.png", png(ODD_PHOTOS[name])))
    for source in app.button_group:
        if "Photo" in source.options:
            assert not source.set_value("Photo").run().exception
    for tab in tabs_of(app):
        app.session_state["tab"] = tab
        assert not app.run().exception, tab
        assert app.error or app.subheader[-1].value == "Try this"
