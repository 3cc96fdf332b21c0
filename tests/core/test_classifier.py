"""What every object and scene classifier promises, whatever its method."""

import numpy as np
import pytest

from visrec import InputError, objects, scenes

RED, BLUE = (np.full((12, 16, 3), color, np.uint8) for color in ((200, 30, 30), (30, 30, 200)))
NOISE = np.random.default_rng(0).integers(0, 256, (40, 30, 3), dtype=np.uint8)
ODD = [NOISE[:1, :1], np.zeros((9, 9), np.uint8), np.tile(NOISE[:1], (1, 700, 1)), NOISE[:, :1, 0]]

every_fit = pytest.mark.parametrize(
    "fit", [objects.fit, objects.fit_classic, scenes.fit, scenes.fit_classic]
)


@every_fit
def test_plain_colors_are_told_apart_from_a_stacked_array(fit):
    shares = []
    model = fit(np.stack([RED, BLUE]), ("red", "blue"), progress=shares.append)
    assert model.classes == ("blue", "red")
    assert [match[::2] for match in model.classify((BLUE, RED))] == [("blue", True), ("red", True)]
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert model.classify([]) == []


@every_fit
def test_odd_pictures_give_finite_scores(fit):
    scores = fit(ODD, list("abcd")).scores(ODD)
    assert np.isfinite(scores).all()
    assert scores.argmax(axis=1).tolist() == [0, 1, 2, 3]


@every_fit
@pytest.mark.parametrize("labels", [["a"], ["a", "a"], ["a", "b"]])
def test_copies_of_one_black_picture_are_accepted(fit, labels):
    black = np.zeros((5, 5), np.uint8)
    assert fit([black] * len(labels), labels).classify([black])[0].accepted


@every_fit
def test_fitting_twice_gives_the_same_model(fit):
    first, second = (fit([RED, NOISE, BLUE], list("aba")) for _ in range(2))
    assert first.classify(ODD) == second.classify(ODD)
    assert first.threshold == second.threshold


@every_fit
@pytest.mark.parametrize(
    ("images", "labels", "cause"),
    [
        ([], [], "no pictures"),
        ([RED], ["a", "b"], "1 pictures but 2 labels"),
        ([RED], "a", "list of labels"),
        (RED, ["a"], "single picture in a list"),
        ("red.jpg", ["a"], "read_image"),
        (None, ["a"], "list of pictures"),
        ([RED, RED / 255], ["a", "b"], "Picture 2: Expected a uint8"),
    ],
)
def test_bad_input_names_its_cause(fit, images, labels, cause):
    with pytest.raises(InputError, match=cause):
        fit(images, labels)


@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_missing_label_is_no_class(missing):
    with pytest.raises(InputError, match="Picture 2 has no label"):
        scenes.fit_classic([RED, BLUE], ["red", missing])


def test_labels_may_be_numpy_bytes():
    assert scenes.fit_classic([RED, BLUE], np.array([b"red", b"blue"])).classes == ("blue", "red")


def test_a_picture_with_no_color_in_common_is_rejected():
    green = np.full_like(RED, (30, 200, 30))
    matches = objects.fit_classic([RED, BLUE], ["red", "blue"]).classify([green, RED, BLUE])
    assert [match.accepted for match in matches] == [False, True, True]


def test_classes_are_in_natural_order():
    assert scenes.fit_classic([RED, BLUE, NOISE], ["s10", "s2", "S3"]).classes == (
        "s2",
        "S3",
        "s10",
    )
