"""The third rung on the pages, with the network and without it."""

import threading
import time

import numpy as np
import pytest

from devkit.uploads import own_file, own_photo, own_set, send
from devkit.views import frames_shown
from visrec import objects, read_image
from visrec.core import network
from visrec.data import weights
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.models import model_text
from visrec.ui.server.hosting import CLASSROOM_SETTING
from visrec.ui.server.turns import DROP_SECONDS, Dropped, Need

LABS = ["skin", "sky", "objects", "scenes"]
PHOTO = (SAMPLES / "people/grace_hopper.jpg").read_bytes()


def text(app):
    return " ".join(each.value for each in [*app.markdown, *app.caption])


def places(count):
    return {
        f"{kind}/{path.name}": path.read_bytes()
        for kind in ("indoor", "woods_garden")
        for path in sorted((SAMPLES / "scenes" / kind).glob("*.jpg"))[:count]
    }


@pytest.fixture
def passes(monkeypatch, with_network):
    """The shapes of the pictures that the network has been run on."""
    shapes, tokens = [], network.tokens
    monkeypatch.setattr(
        network, "tokens", lambda p, size: shapes.append(p.shape) or tokens(p, size)
    )
    return shapes


@pytest.mark.parametrize("lab", LABS)
def test_without_the_network_its_owner_gets_a_button_and_refined_is_the_answer(
    lab, open_page, as_owner
):
    app = open_page(lab, own_photo("me.jpg", PHOTO))
    assert [each.label for each in app.button].count("Download the network") == 1
    (marked,) = (each.value for each in app.markdown if "the answer]" in each.value)
    assert marked.startswith("**Refined")
    assert not app.error


def test_a_class_is_not_told_of_a_network_that_it_cannot_get(open_page, monkeypatch):
    monkeypatch.setenv(CLASSROOM_SETTING, "http://classroom.test:{port}")
    assert "Pretrained" not in text(open_page("skin"))


def test_the_page_goes_on_while_the_network_works(open_page, put_off, with_network, monkeypatch):
    may_go_on, tokens = threading.Event(), network.tokens
    monkeypatch.setattr(network, "tokens", lambda *given: may_go_on.wait(60) and tokens(*given))
    app = open_page("skin", own_photo("me.jpg", PHOTO))
    assert "**Refined**" in text(app)
    assert "the network is looking" in text(app)
    assert app.subheader[-1].value == "Try this"

    may_go_on.set()
    job = put_off[0].job
    job.future.result(60)
    (marked,) = (each.value for each in app.run().markdown if "the answer]" in each.value)
    assert marked.startswith("**Pretrained**")


def test_all_of_a_small_set_trains_and_each_picture_meets_the_network_once(open_page, passes):
    app = open_page("objects", own_set("objects", places(3)) + own_photo("me.jpg", PHOTO))
    assert "2 classes, 6 training pictures" in text(app)
    assert frames_shown(app).count("of 6</b> test pictures") >= 3
    assert "add a training photo from this side" in frames_shown(app)
    assert len(passes) == 7

    send(app, own_set("objects", {"indoor/more.png": png(read_image(PHOTO)[::4, ::4])} | places(3)))
    assert "2 classes, 7 training pictures" in text(app)
    assert len(passes) == 8


def test_a_saved_model_opens_or_names_the_missing_network(open_page, with_network, monkeypatch):
    pictures = list(np.random.default_rng(0).integers(0, 256, (2, 30, 30, 3), np.uint8))
    saved = model_text(objects.fit_pretrained(pictures, ["a", "b"])).encode()
    uploads = own_set("objects", places(1)) + own_file("objects model", "m.json", saved)
    assert "as **Loaded**" in open_page("objects", uploads, tab="Download").success[0].value
    monkeypatch.delenv(weights.FOLDER_SETTING)
    assert "download network" in open_page("objects", uploads, tab="Download").error[0].value


@pytest.mark.parametrize("lab", ["skin", "sky"])
@pytest.mark.parametrize("shape", [(1, 1, 3), (3, 5000, 3), (60, 40)])
def test_odd_pictures_get_a_result_or_a_message(lab, shape, open_page, with_network):
    pixels = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    app = open_page(lab, own_photo("odd.png", png(pixels)))
    assert "**Pretrained**" in text(app) or "black and white" in app.error[-1].value


def test_a_collection_that_no_page_follows_is_given_up_and_resumed(
    open_page, put_off, with_network, monkeypatch
):
    may_go_on, tokens = threading.Event(), network.tokens
    monkeypatch.setattr(network, "tokens", lambda *given: may_go_on.wait(60) and tokens(*given))
    app = open_page("scenes", own_set("scenes", places(3)))
    job = next(each.job for each in put_off if "network" in each.message)
    job.turn.heard = {Need.LATER: time.monotonic() - DROP_SECONDS}
    may_go_on.set()
    assert isinstance(job.future.exception(60), Dropped)

    monkeypatch.setattr("visrec.ui.server.waiting.MOMENT_SECONDS", 60)
    assert "the network is looking" not in text(app.run())
