import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from visrec import InputError, read_collection, read_image, scenes
from visrec.data.bundled import SAMPLES
from visrec.scenes.sweep import count_levels, rebinned

IMAGE = np.random.default_rng(0).integers(0, 256, (60, 50, 3), dtype=np.uint8)
RIGHT_BY_BINS = [4, 9, 10, 10, 9, 9, 9, 8, 8]


def mistakes(model, test):
    found = zip(test.names, test.labels, model.classify(test.images), strict=True)
    return {
        name.split("/")[-1]: match.label for name, label, match in found if match.label != label
    }


def test_the_course_reference_values(public_data):
    collection = read_collection(public_data / "archives/cs558s18_hw4.zip")
    train, test = collection.train, collection.test
    models = [scenes.fit_classic(train.images, train.labels, bins) for bins in scenes.BIN_COUNTS]
    assert [12 - len(mistakes(model, test)) for model in models] == RIGHT_BY_BINS
    assert mistakes(models[3], test) == {f"insidecity_test{n}.jpg": "forest" for n in (1, 2)}
    accuracies = scenes.accuracy_by_bins(train.images, train.labels, test.images, test.labels)
    assert (accuracies * 12).round().tolist() == RIGHT_BY_BINS


@pytest.mark.parametrize(
    ("name", "classic", "target"), [("eight", 0.38, 0.83), ("indoor-outdoor", 0.64, 0.9)]
)
def test_targets(public_data, name, classic, target):
    collection = read_collection(public_data / "scenes" / name)
    train, test = collection.train, collection.test
    wrong = mistakes(scenes.fit_classic(train.images, train.labels), test)
    assert round(1 - len(wrong) / len(test), 2) == classic
    model = scenes.fit(train.images, train.labels)
    labels, _, accepted = zip(*model.classify(test.images), strict=True)
    assert np.mean(np.array(labels) == test.labels) >= target
    assert np.mean(accepted) >= 0.95


def test_each_pixel_is_counted_three_times():
    count = scenes.count_pixels(read_image(SAMPLES / "sky/rocket.jpg"), bins=7)
    assert (count.counts.shape, count.pixels, count.is_three_times) == ((3, 7), 427 * 640, True)


def test_the_nearest_picture_ignores_size():
    grays = [
        np.full((size, size), level, np.uint8) for size, level in ((4, 0), (50, 100), (2, 250))
    ]
    model = scenes.fit_classic(grays, ["a", "b", "a"])
    nearest, distances = scenes.nearest_pictures(model, model.features([grays[1][:2], grays[2]]))
    assert (nearest.tolist(), distances.tolist()) == ([1, 2], [0, 0])


def test_the_default_minds_upside_down_but_not_a_mirror():
    photo = read_image(SAMPLES / "sky/picosdeeuropa.jpg")
    same, mirrored, flipped = scenes.fit([photo], ["a"]).features(
        [photo, photo[:, ::-1], photo[::-1]]
    )
    assert np.linalg.norm(same - mirrored) < np.linalg.norm(same - flipped) / 2


@pytest.mark.parametrize("bins", [0, 257, 2.5])
def test_impossible_bins_are_refused(bins):
    with pytest.raises(InputError, match="from 1 to 256"):
        scenes.fit_classic([np.zeros((2, 2), np.uint8)], ["a"], bins)


@pytest.mark.parametrize("bins", [1, 3, 8, 100, 256])
def test_rebinned_levels_equal_a_new_count(bins):
    images = np.random.default_rng(0).integers(0, 256, (3, 9, 11, 3), dtype=np.uint8)
    counted = scenes.fit_classic(images, ["a", "b", "c"], bins).features(images)
    np.testing.assert_array_equal(rebinned(count_levels(images), bins), counted)


@given(st.integers(1, 256))
def test_channel_histograms_follow_the_formula(bins):
    codes = IMAGE.astype(int) * bins // 256
    expected = [np.bincount(codes[..., channel].ravel(), minlength=bins) for channel in range(3)]
    assert np.array_equal(scenes.count_pixels(IMAGE, bins=bins).counts, expected)


def test_gray_and_strided_pictures_are_counted_too():
    view = IMAGE[::-2, ::3, ::-1]
    assert np.array_equal(scenes.count_pixels(view).counts, scenes.count_pixels(view.copy()).counts)
    assert scenes.count_pixels(np.uint8([[255]]), bins=2).counts.tolist() == [[0, 1]] * 3


def test_the_plain_distance_agrees_with_the_classifier():
    pictures = IMAGE.reshape(20, -1, 50, 3)
    model = scenes.fit_classic(pictures[:12], list("abc") * 4)
    nearest, distances = scenes.nearest_pictures(model, model.features(pictures[12:]))
    scores = model.scores(pictures[12:])
    assert np.array_equal(nearest % 3, scores.argmax(axis=1))
    np.testing.assert_allclose(distances, -scores.max(axis=1))
