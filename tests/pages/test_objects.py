import re
from dataclasses import replace

import numpy as np
import pytest

from devkit.uploads import own_file, own_set
from devkit.views import frames_shown, layers_by_key
from tests.pages.helpers import press
from visrec import faces, objects, read_collection
from visrec.core.color import relight
from visrec.core.evaluation import evaluate_matches
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.models import model_text
from visrec.objects import recount
from visrec.objects.classic import MEASURES, MODELS, ColorHistogram
from visrec.objects.experiments import without_models
from visrec.plots.ranking import number
from visrec.ui.labs.objects.light import LIGHTS
from visrec.ui.labs.objects.tabs import _template
from visrec.ui.labs.objects.work import STRICTNESS

TABS = ["Steps", "Lighting", "Reject", "Evaluate", "Download"]


def uploaded(pictures):
    files = {name: png(np.asarray(pixels, np.uint8)) for name, pixels in pictures.items()}
    return own_set("objects", files)


def with_model(text):
    return own_file("objects model", "m.json", text.encode())


def text_of(app):
    words = " ".join(element.value for element in [*app.markdown, *app.caption, *app.info])
    return words + frames_shown(app)


def frame(app, key, dial, stop):
    """The words that a viewer shows when this slider is dragged to this stop."""
    (layer,) = layers_by_key(app)[key]
    first = sum(layer["counts"][: layer["dials"].index(dial)])
    return " ".join(re.sub("<[^>]+>", " ", layer["frames"][layer["order"][first + stop]]).split())


def answer(app, rung):
    return frame(app, f"answer-{rung}", "light", LIGHTS.index(app.select_slider("light").value))


def test_opens_on_a_staged_thing_whose_backdrop_fools_only_the_classic_method(open_page):
    app = open_page("objects")
    assert answer(app, "Classic").startswith("flowers ✗ wrong")
    assert answer(app, "Refined").startswith("bowl ✓ right")
    assert "These pictures are staged" in text_of(app)


def test_dim_light_fools_only_the_classic_method(open_page):
    app = open_page("objects", picture="test/ball-3.webp")
    assert answer(app, "Classic").startswith("ball ✓ right")
    app.select_slider("light").set_value(-2.0).run()
    assert "✗ wrong" in answer(app, "Classic")
    assert answer(app, "Refined").startswith("ball ✓ right")


def test_a_drag_shows_what_a_release_does_and_what_the_library_gives(open_page):
    app = open_page("objects", light=-1.0)
    dragged = {
        "bins": (4, [frame(app, f"{key}-Classic", "bins", 2) for key in ("answer", "score")]),
        "strictness": (
            -0.5,
            [frame(app, f"{key}-Classic", "strictness", 5) for key in ("answer", "score")],
        ),
    }
    for key, (value, shown) in dragged.items():
        released = open_page("objects", light=-1.0, **{key: value})
        stop = STRICTNESS.index(released.select_slider("strictness").value)
        score = frame(released, "score-Classic", "strictness", stop)
        assert [answer(released, "Classic"), score] == shown

    things = without_models(read_collection(SAMPLES / "things"), 2)
    model = objects.fit_classic(things.train.images, things.train.labels, bins=4)
    dim = relight(things.images[things.names.index("test/bowl-1.webp")], -1)
    ranking, score = dragged["bins"][1]
    assert f"score {number(model.scores([dim]).max())}" in ranking
    assert f"reject below {number(model.threshold)}" in ranking
    found = evaluate_matches(things.test.labels, model.classify(things.test.images), model.classes)
    assert score.startswith(f"{found.right} of 44")


def test_bins_too_many_to_fit_ahead_wait_for_the_release(open_page, monkeypatch):
    monkeypatch.setattr("visrec.ui.labs.objects.work.NUMBERS_AHEAD", 2000)
    pictures = {f"{name}/{n}.png": [[v + n]] for name, v in (("a", 9), ("b", 99)) for n in (0, 40)}
    app = open_page("objects", uploaded(pictures))
    waits = ["Let go" in frame(app, "answer-Classic", "bins", stop) for stop in range(6)]
    assert waits == [False] * 4 + [True] * 2
    assert "Let go" not in answer(app.select_slider("bins").set_value(32).run(), "Classic")


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    "ends",
    [
        {"bins": 1, "light": -3.0, "warmth": -1.5, "unmodeled": 11},
        {
            "bins": 32,
            "bins_2": 1,
            "light": 2.0,
            "warmth": 1.5,
            "unmodeled": 0,
            "color_space": "rg",
        },
    ],
)
@pytest.mark.slow
def test_both_ends_of_each_control_work_on_every_tab(open_page, tab, ends):
    app = open_page("objects", tab=tab, **ends)
    assert not app.error
    assert app.select_slider("bins").value == ends["bins"]


@pytest.mark.parametrize(("measure", "model"), list(zip(MEASURES[::-1], MODELS, strict=True)))
def test_the_steps_explain_every_measure_and_model(open_page, measure, model):
    options = {"color_space": "HSV", "edges": "equal-share", "texture": "true", "shape": "true"}
    app = open_page("objects", measure=measure, object_model=model, **options)
    assert (app.selectbox(key="measure").value, app.selectbox(key="object-model").value) == (
        measure,
        model,
    )
    assert "of the pixels in common" in frame(app, "compared", "bins", 0)


def test_strictness_runs_from_accepting_all_to_none(open_page):
    lenient, strict = (
        text_of(open_page("objects", tab="Reject", strictness=s)) for s in (-1.0, 1.0)
    )
    assert lenient.count("accepts 28 of 28 pictures of known objects, and rejects 0 of 16") == 2
    assert strict.count("accepts 0 of 28 pictures of known objects, and rejects 16 of 16") == 2


def test_other_bins_measures_and_thresholds_count_no_collection_again(open_page, monkeypatch):
    app = open_page("objects", tab="Evaluate", color_space="Lab")
    monkeypatch.setattr(recount, "count_finely", None)
    monkeypatch.setattr(ColorHistogram, "__call__", None)
    app.select_slider("strictness").set_value(0.5).run()
    app.selectbox("measure").set_value("chi-square").run()
    app.selectbox("bins-1").set_value(2).run()
    assert not app.exception
    assert "score -0." in answer(app, "Classic")


@pytest.mark.parametrize("tab", TABS)
def test_odd_pictures_and_names_give_a_result(open_page, tab):
    pictures = {
        "<b>*a*/1.png": [[0]],
        "<b>*a*/2.png": np.zeros((3000, 2)),
        "=b/1.png": np.full((1, 3000), 255),
        "=b/2.png": np.full((5, 5), 250),
    }
    app = open_page("objects", uploaded(pictures), tab=tab)
    assert not app.error
    assert "of 4</b> test pictures" in text_of(app)  # none of a visitor's classes is left out
    assert "<b>*a*" not in text_of(app)


@pytest.mark.parametrize("tab", TABS)
def test_one_picture_alone_still_classifies_a_photo(open_page, tab):
    app = open_page(
        "objects", uploaded({"mug/1.png": np.full((9, 9), 90)}), tab=tab, strictness=0.5
    )
    assert answer(app, "Refined").startswith("unknown")
    assert all("nothing to test on" in error.value for error in app.error)


@pytest.mark.parametrize("tab", TABS)
def test_a_loaded_model_takes_the_place_of_the_default(open_page, tab):
    outfits = read_collection(SAMPLES / "outfits")
    model = objects.fit_classic(outfits.images[:2], ["mine", "mine"], outfits.masks[:2])
    app = open_page("objects", with_model(model_text(model)), tab=tab)
    assert "mine score" in answer(app, "Loaded")
    assert not app.error


def test_a_damaged_model_is_named_and_the_page_goes_on(open_page):
    app = open_page("objects", with_model('{"format": "visrec model", "vers'), tab="Download")
    assert "damaged" in app.error[0].value
    assert answer(app, "Refined").startswith("bowl")


def test_a_model_of_faces_is_refused(open_page):
    model = faces.fit_classic(
        [np.eye(9, dtype=np.uint8), np.zeros((9, 9), np.uint8)], ["a", "b"], 1
    )
    app = open_page("objects", with_model(model_text(model)), tab="Download")
    assert "does not recognize objects" in app.error[0].value
    assert answer(app, "Refined").startswith("bowl")


def test_the_template_is_a_collection_with_boxes():
    template = read_collection(dict(_template()))
    assert len(template) == 6
    assert all(item.box for item in template.items)


def test_a_loaded_model_keeps_its_threshold_and_is_put_away_beside_its_result(open_page):
    train = without_models(read_collection(SAMPLES / "things"), 2).train
    model = replace(objects.fit_classic(train.images, train.labels, train.masks), threshold=0.598)
    app = open_page("objects", with_model(model_text(model)), tab="Reject", strictness=-0.5)
    assert "Loaded threshold: 0.598" in text_of(app)
    assert r"**Loaded** is m\.json" in text_of(app)
    assert "score-Loaded" in layers_by_key(app)

    text = text_of(press(app, "Teach them too"))
    assert "not scored, because it does not know" in text
    assert "score-Loaded" not in layers_by_key(app)
    assert "9 classes" in text
    assert "Loaded" not in text_of(press(app, "Stop using it"))


def test_a_model_of_other_classes_is_not_scored(open_page):
    model = objects.fit_classic([np.zeros((9, 9), np.uint8)], ["mine"])
    app = open_page("objects", with_model(model_text(model)), tab="Evaluate")
    assert "knows none of the classes" in text_of(app)
    assert "✗" not in answer(app, "Loaded")
    assert list(app.table[0].value["Method"]) == ["Classic", "Refined"]


@pytest.mark.slow
def test_a_set_from_the_menu_shows_what_its_address_shows(open_page):
    title = "Outfits, with no backdrop"
    linked = open_page("objects", objects_set=title)
    for settings in {}, {"unmodeled": 4}:
        app = open_page("objects", **settings).selectbox(key="objects-set").select(title).run()
        assert app.slider(key="unmodeled").value == 3
        assert text_of(app) == text_of(linked)
        assert list(app.query_params) == ["objects-set"]
