import numpy as np
import pytest

from visrec import InputError, objects, read_collection, read_image
from visrec.core import matchers
from visrec.core.color import relight
from visrec.core.histograms import SPACES
from visrec.data.bundled import SAMPLES
from visrec.objects import classic, experiments, explain
from visrec.objects.classic import MEASURES, MODELS
from visrec.objects.options import EDGES


@pytest.fixture(scope="module")
def outfits():
    return read_collection(SAMPLES / "outfits")


def right(model, test):
    matches = model.classify(test.images, test.masks)
    return sum(match.label == label for match, label in zip(matches, test.labels, strict=True))


def flat(*colors):
    return np.array([colors], np.uint8)


@pytest.mark.parametrize(("name", "classic", "target"), [("swain", 30, 1), ("cartons", 43, 0.78)])
@pytest.mark.slow
def test_reference_values_and_targets(public_data, name, classic, target):
    collection = read_collection(public_data / "objects" / name)
    train, test = collection.train, collection.test
    assert right(objects.fit_classic(train.images, train.labels), test) == classic
    assert right(objects.fit(train.images, train.labels), test) >= target * len(test)


@pytest.mark.parametrize("half", [slice(0, None, 2), slice(1, None, 2), slice(33), slice(33, None)])
def test_with_half_of_swain_modeled_the_other_half_is_rejected(public_data, half):
    collection = read_collection(public_data / "objects/swain")
    model = objects.fit(collection.train.images[half], collection.train.labels[half])
    accepted = np.array([match.accepted for match in model.classify(collection.test.images)])
    is_known = np.isin(collection.test.labels, model.classes)
    assert accepted[is_known].mean() >= 0.8
    assert accepted[~is_known].mean() <= 0.2


def test_near_twins_do_not_make_the_classic_method_reject_a_later_photo():
    names = ["ball", "bowl", "lamp"]
    photos = [read_image(SAMPLES / f"things/test/{name}-1.webp") for name in names]
    frames = [photo[shift:, shift:] for photo in photos for shift in range(4)]
    model = objects.fit_classic(frames, np.repeat(names, 4).tolist())
    later = model.classify([relight(photo, 0.5) for photo in photos])
    assert [match.label for match in later if match.accepted] == names
    assert not model.classify([read_image(SAMPLES / "things/test/hydrant-1.webp")])[0].accepted


@pytest.mark.parametrize("fit", [objects.fit, objects.fit_classic])
def test_one_picture_of_one_class_is_enough_to_reject(outfits, fit):
    first = outfits.labels.index("cassy")
    model = fit([outfits.images[first]], ["cassy"], [outfits.masks[first]])
    accepted = np.array([match.accepted for match in model.classify(outfits.images, outfits.masks)])
    is_known = np.array(outfits.labels) == "cassy"
    assert accepted[is_known].mean() >= 0.8
    assert accepted[~is_known].mean() <= 0.2


def test_objects_of_one_plain_color_keep_it():
    colors = [(200, 30, 30), (30, 160, 30), (30, 30, 200), (230, 230, 230), (120,) * 3, (20,) * 3]
    noise = np.random.default_rng(0).integers(-15, 16, (2, 6, 40, 40, 3))
    train, test = (np.array(colors)[:, None, None] + noise).astype(np.uint8)
    assert [match.label for match in objects.fit(train, list("abcdef")).classify(test)] == list(
        "abcdef"
    )


@pytest.mark.parametrize(
    "options", [None, {"texture": True, "shape": True, "edges": "equal-share"}]
)
def test_hidden_pixels_change_nothing(outfits, options):
    images, labels, masks = outfits.images[::9], outfits.labels[::9], outfits.masks[::9]
    painted = [
        np.where(m[..., None], i, np.uint8([255, 0, 255]))
        for i, m in zip(images, masks, strict=True)
    ]
    fit = objects.fit_classic if options else objects.fit
    plain, loud = (
        fit(pictures, labels, masks=masks, **options or {}) for pictures in (images, painted)
    )
    assert np.array_equal(plain.scores(images, masks), loud.scores(painted, masks))
    assert plain.threshold == loud.threshold


@pytest.mark.parametrize("edges", EDGES)
@pytest.mark.parametrize("space", SPACES)
def test_every_classic_option_recognizes_most_outfits(outfits, space, edges):
    train, test = outfits.train, outfits.test
    examples = objects.describe_classic(
        train.images, train.labels, train.masks, space=space, edges=edges
    )
    for measure in MEASURES:
        for model in MODELS:
            assert (
                right(objects.match_classic(examples, measure=measure, model=model), test) >= 9
            ), (
                measure,
                model,
            )


@pytest.mark.parametrize(("model", "score"), [("all views", 1), ("average", 0.5), ("one view", 0)])
def test_what_a_model_keeps(model, score):
    red, blue = flat((255, 0, 0)), flat((0, 0, 255))
    assert objects.fit_classic([red, blue], ["a", "a"], model=model).scores([blue]) == [[score]]


def test_only_the_cross_bin_measure_sees_the_next_bin_and_hue_wraps():
    views = [flat((255, 0, 20)), flat((0, 255, 255))]  # hues 355 and 180
    fit = objects.fit_classic
    near, far = fit(views, ["a", "b"], space="HSV", measure="cross-bin").scores(
        [flat((255, 20, 0))]
    )[0]
    assert near > far + 0.05
    assert not fit(views, ["a", "b"], space="HSV").scores([flat((255, 20, 0))]).any()


@pytest.mark.parametrize("feature", ["texture", "shape"])
def test_texture_and_shape_tell_apart_what_color_cannot(feature):
    stripes = np.tile(np.repeat(np.uint8([0, 255] * 8), 4), (64, 1))
    model = objects.fit_classic([stripes, stripes.T], ["upright", "lying"], **{feature: True})
    assert [m.label for m in model.classify([stripes[:, ::-1], stripes.T[::-1]])] == [
        "upright",
        "lying",
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"space": "CMYK"}, "RGB, HSV"),
        ({"measure": "emd"}, "chi-square"),
        ({"model": "best"}, "all views"),
        ({"edges": "odd"}, "equal-share"),
        ({"masks": []}, "0 masks"),
        ({"masks": [np.ones((3, 3), bool)]}, "shape"),
        ({"masks": [np.zeros((1, 1), bool)]}, "hides every pixel"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        objects.fit_classic([flat((1, 2, 3))], ["a"], **options)


def test_too_many_bins_for_the_pictures_are_refused():
    with pytest.raises(InputError, match="too many"):
        objects.fit_classic([flat((1, 2, 3))] * 2000, ["a"] * 2000, bins=32)


def test_the_explanation_of_a_case_worked_on_paper():
    red, green, blue = (250, 0, 0), (0, 250, 0), (0, 0, 250)
    model = objects.fit_classic([flat(red, blue, blue, blue), flat((9, 9, 9))], ["toy", "coal"])
    query = flat(red, (240, 10, 10), green, blue)
    comparison = explain.compare(model, query)
    assert (comparison.label, comparison.shared.sum()) == ("toy", model.scores([query]).max())
    np.testing.assert_allclose(explain.back_project(comparison, query), [[0.5, 0.5, 0, 1]])
    assert explain.quantize(comparison.bins, query)[0, :2].tolist() == [[245, 5, 5]] * 2
    assert explain.bin_centers(comparison.bins)[1].tolist() == [16, 16, 48]


def test_chromaticity_survives_dim_light_and_rgb_does_not(outfits):
    train, dim = outfits.train, experiments.STOPS.index(-3)
    rgb, rg = (
        experiments.accuracy_by_light(
            objects.fit_classic(train.images, train.labels, train.masks, space=space), outfits.test
        )[dim]
        for space in ("RGB", "rg")
    )
    assert rgb < 0.4 < 0.7 < rg


def test_the_boxed_sample_is_cropped_to_its_boxes():
    boxed = read_collection(SAMPLES / "boxed")
    assert (len(boxed), len(boxed.classes), boxed.skipped) == (6, 3, ())
    for item in boxed.items:
        left, top, right_edge, bottom = item.box
        assert item.image.shape[:2] == (bottom - top, right_edge - left)
        assert "single-object" in item.keywords


@pytest.mark.parametrize("formula", [classic.intersection, classic.euclidean, classic.chi_square])
def test_each_plain_formula_agrees_with_the_classifiers_measure(outfits, formula):
    histograms = objects.describe_classic(outfits.images[::4], outfits.labels[::4]).features
    at_once = matchers.MEASURES[formula.__name__.replace("_", "-")](histograms, histograms)
    np.testing.assert_allclose([formula(row, histograms) for row in histograms], at_once, atol=1e-6)
