from dataclasses import replace

import numpy as np
import pytest

from devkit.uploads import own_file, own_set
from visrec import faces, objects, read_collection
from visrec.data.bundled import SAMPLES
from visrec.data.exports import png
from visrec.models import model_text
from visrec.objects.classic import MEASURES, MODELS, ColorHistogram
from visrec.objects.experiments import without_models
from visrec.ui.labs.objects.tabs import _template

TABS = ["Steps", "Lighting", "Reject", "Evaluate", "Download"]


def uploaded(pictures):
    files = {name: png(np.asarray(pixels, np.uint8)) for name, pixels in pictures.items()}
    return own_set("objects", files)


def with_model(text):
    return own_file("objects model", "m.json", text.encode())


def text_of(app):
    return " ".join(element.value for element in [*app.markdown, *app.caption, *app.info])


def test_opens_on_a_match_and_dim_light_fools_only_the_classic_method(open_page):
    assert text_of(open_page("objects")).count("anjuli :blue-badge[✓ right]") == 2
    text = text_of(open_page("objects", light=-3.0))
    assert "**Refined:** anjuli :blue-badge" in text
    assert "**Classic:** anjuli" not in text


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(
    "ends",
    [
        {"bins_1": 1, "bins_2": 1, "bins_3": 1, "light": -3.0, "warmth": -1.5, "unmodeled": 11},
        {
            "bins_1": 32,
            "bins_2": 32,
            "light": 2.0,
            "warmth": 1.5,
            "unmodeled": 0,
            "color_space": "rg",
        },
    ],
)
def test_both_ends_of_each_control_work_on_every_tab(open_page, tab, ends):
    app = open_page("objects", tab=tab, **ends)
    assert not app.error
    assert app.slider(key="bins-1").value == ends["bins_1"]


@pytest.mark.parametrize(("measure", "model"), list(zip(MEASURES[::-1], MODELS, strict=True)))
def test_the_steps_explain_every_measure_and_model(open_page, measure, model):
    options = {"color_space": "HSV", "edges": "equal-share", "texture": "true", "shape": "true"}
    app = open_page("objects", measure=measure, object_model=model, **options)
    assert (app.selectbox(key="measure").value, app.selectbox(key="object-model").value) == (
        measure,
        model,
    )
    assert "The closest is **anjuli**" in text_of(app)


def test_strictness_runs_from_accepting_all_to_none(open_page):
    lenient, strict = (
        text_of(open_page("objects", tab="Reject", strictness=s)) for s in (-1.0, 1.0)
    )
    assert lenient.count("accepts 13 of 13 modeled test pictures, and rejects 0 of 7") == 2
    assert strict.count("accepts 0 of 13 modeled test pictures, and rejects 7 of 7") == 2


def test_another_measure_or_threshold_describes_no_collection_again(open_page, monkeypatch):
    app = open_page("objects", tab="Evaluate", bins_1=5)
    calls, describe = [], ColorHistogram.__call__
    monkeypatch.setattr(
        ColorHistogram, "__call__", lambda *args: calls.append(1) or describe(*args)
    )
    app.slider(key="strictness").set_value(0.5).run()
    assert calls == []
    app.selectbox(key="measure").set_value("chi-square").run()
    assert calls == [1]  # the picture in view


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
    assert "of all 4 test pictures" in text_of(app)  # none of a visitor's classes is left out
    assert "<b>*a*" not in text_of(app)


@pytest.mark.parametrize("tab", TABS)
def test_one_picture_alone_still_classifies_a_photo(open_page, tab):
    app = open_page(
        "objects", uploaded({"mug/1.png": np.full((9, 9), 90)}), tab=tab, strictness=0.5
    )
    assert "**Refined:** *unknown*" in text_of(app)
    assert all("nothing to test on" in error.value for error in app.error)


@pytest.mark.parametrize("tab", TABS)
def test_a_loaded_model_takes_the_place_of_the_default(open_page, tab):
    outfits = read_collection(SAMPLES / "outfits")
    model = objects.fit_classic(outfits.images[:2], ["mine", "mine"], outfits.masks[:2])
    app = open_page("objects", with_model(model_text(model)), tab=tab)
    assert "**Loaded:** mine" in text_of(app)
    assert not app.error


def test_a_damaged_model_is_named_and_the_page_goes_on(open_page):
    app = open_page("objects", with_model('{"format": "visrec model", "vers'), tab="Download")
    assert "damaged" in app.error[0].value
    assert "**Refined:** anjuli" in text_of(app)


def test_a_model_of_faces_is_refused(open_page):
    model = faces.fit_classic(
        [np.eye(9, dtype=np.uint8), np.zeros((9, 9), np.uint8)], ["a", "b"], 1
    )
    app = open_page("objects", with_model(model_text(model)), tab="Download")
    assert "does not recognize objects" in app.error[0].value
    assert "**Refined:** anjuli" in text_of(app)


def test_the_template_is_a_collection_with_boxes():
    template = read_collection(dict(_template()))
    assert len(template) == 18
    assert all(item.box for item in template.items)


def click(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def test_a_loaded_model_keeps_its_threshold_and_is_put_away_beside_its_result(open_page):
    train = without_models(read_collection(SAMPLES / "outfits"), 3).train
    model = replace(objects.fit_classic(train.images, train.labels, train.masks), threshold=0.598)
    app = open_page("objects", with_model(model_text(model)), tab="Reject", strictness=-0.5)
    assert "**Loaded:** rejects below 0.598" in text_of(app)
    assert r"**Loaded** is m\.json" in text_of(app)
    assert "Loaded **" in text_of(app)

    text = text_of(click(app, "Model them all"))
    assert "not scored, because it does not know" in text
    assert "Loaded **" not in text
    assert "12 classes" in text
    assert "Loaded" not in text_of(click(app, "Put it away"))


def test_a_model_of_other_classes_is_not_scored(open_page):
    model = objects.fit_classic([np.zeros((9, 9), np.uint8)], ["mine"])
    app = open_page("objects", with_model(model_text(model)), tab="Evaluate")
    assert "knows none of the classes" in text_of(app)
    assert "**Loaded:** *unknown* :" not in text_of(app)
    assert list(app.table[0].value["Method"]) == ["Classic", "Refined"]


def test_a_set_from_the_menu_shows_what_its_address_shows(open_page):
    title = "Staged outfits, with boxes"
    linked = open_page("objects", objects_set=title)
    for settings in {}, {"unmodeled": 4}:
        app = open_page("objects", **settings).selectbox(key="objects-set").select(title).run()
        assert app.slider(key="unmodeled").value == 1
        assert text_of(app) == text_of(linked)
        assert list(app.query_params) == ["objects-set"]
