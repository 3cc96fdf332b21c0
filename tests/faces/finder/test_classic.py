import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from visrec import InputError, faces, read_image
from visrec.data.arrays import as_gray, resize
from visrec.data.bundled import SAMPLES
from visrec.faces import search
from visrec.faces.finder import fft_search
from visrec.faces.finder.boxes import intersection, overlap


@pytest.fixture(scope="module")
def eigenfaces():
    portraits = [read_image(path) for path in sorted(SAMPLES.glob("faces/*/0[1-3].png"))]
    return faces.fit_eigenfaces(portraits, 10, shape=(28, 23))


def planted(scene="indoor/kitchen.jpg", person="s07", gain=1.0):
    photo = as_gray(read_image(SAMPLES / "scenes" / scene)).copy()
    face = resize(as_gray(read_image(SAMPLES / f"faces/{person}/08.png")), 56, 46)
    photo[100:156, 200:246] = face * gain
    return photo


@pytest.mark.parametrize("variant", [False, True])
def test_errors_match_the_formula_window_by_window(eigenfaces, variant, monkeypatch):
    monkeypatch.setattr(fft_search, "TILE", 16)
    photo = planted()[90:150, 190:240]
    windows = sliding_window_view(photo, (28, 23)).reshape(-1, 28 * 23).astype(float)
    windows -= windows.mean(axis=1, keepdims=True)
    windows *= eigenfaces.contrast / np.sqrt(windows.var(axis=1, keepdims=True) + search.NOISE**2)
    centered = windows + eigenfaces.mean.mean() - eigenfaces.mean
    projected = centered @ eigenfaces.components.T @ eigenfaces.components
    expected = np.linalg.norm(centered - projected, axis=1)
    if variant:
        expected *= np.linalg.norm(centered, axis=1) / windows.var(axis=1)

    (found,) = search.error_maps(photo, eigenfaces, [1], variant)
    np.testing.assert_allclose(found.errors.ravel(), expected, rtol=1e-5)
    examined = [search.examine(w, eigenfaces) for w in sliding_window_view(photo, (28, 23))[::4, 9]]
    one_by_one = [window.variant if variant else window.distance for window in examined]
    np.testing.assert_allclose(found.errors[::4, 9], one_by_one, rtol=1e-5)
    best = search.best_window(photo, eigenfaces, [found])
    assert (best.variant if variant else best.distance) == pytest.approx(expected.min())


@pytest.mark.parametrize("gain", [1, 0.4])
def test_finds_a_planted_face_bright_or_dim_in_most_scenes(eigenfaces, gain):
    overlaps = []
    for number, scene in enumerate(sorted(SAMPLES.glob("scenes/*/*"))[::3], start=1):
        photo = planted(scene, f"s{number:02}", gain)
        (box,) = faces.find_classic(photo, eigenfaces, 0.3, 0.7, 0.1, 1)
        overlaps.append(overlap(np.array(box[:4]), np.array([[200, 100, 246, 156]]))[0])
    assert np.mean(np.array(overlaps) > 0.6) >= 0.75


def test_only_the_plain_distance_prefers_a_blank_wall(eigenfaces):
    photo = planted()
    photo[200:, :] = 200
    (plain,) = faces.find_classic(photo, eigenfaces, 0.5, 0.5, 0.1, 1, variant=False)
    (variant,) = faces.find_classic(photo, eigenfaces, 0.5, 0.5, 0.1, 1)
    assert plain.top >= 195
    assert variant.top == pytest.approx(100, abs=6)


def test_boxes_are_sorted_apart_and_inside_the_photo(eigenfaces):
    photo = planted()[:150, :250]
    boxes = faces.find_classic(photo, eigenfaces, 0.3, 0.7, 0.13, 1000)
    corners = np.array([box[:4] for box in boxes])
    assert 5 < len(boxes) < 1000
    assert [box.score for box in boxes] == sorted((box.score for box in boxes), reverse=True)
    assert corners.min() >= 0
    assert np.all(corners[:, 2:] <= (250, 150))
    assert all(np.count_nonzero(intersection(box, corners)) == 1 for box in corners)


def test_maps_that_are_already_computed_give_the_same_boxes(eigenfaces):
    search_of = planted(), eigenfaces, 0.3, 0.5, 0.1, 4
    maps = search.error_maps(planted(), eigenfaces, search.scale_range(0.3, 0.5, 0.1))
    assert faces.find_classic(*search_of, maps=maps) == faces.find_classic(*search_of)


def test_the_scales_include_the_last_despite_rounding():
    assert search.scale_range(0.1, 0.3, 0.1) == pytest.approx([0.1, 0.2, 0.3])
    assert search.scale_range(1, 1, 0) == [1]


def test_a_tiny_photo_has_no_box_and_a_black_one_finite_scores(eigenfaces):
    assert faces.find_classic(np.zeros((1, 1), np.uint8), eigenfaces, 0.5, 1, 0.5, 3) == []
    boxes = faces.find_classic(np.zeros((60, 60, 3), np.uint8), eigenfaces, 1, 1, 1, 2)
    assert np.isfinite([box.score for box in boxes]).tolist() == [True, True]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ((0, 1, 0.1, 1), "above 0"),
        ((1, 0.5, 0.1, 1), "smallest first"),
        ((0.5, float("nan"), 0.1, 1), "must be a number"),
        ((0.5, 1, 0, 1), "step"),
        ((0.5, 1, 1e-9, 1), "step"),
        ((500, 500, 1, 1), "limit"),
        ((0.5, 1, 0.1, -1), "count"),
    ],
)
def test_bad_settings_name_their_cause(eigenfaces, settings, cause):
    with pytest.raises(InputError, match=cause):
        faces.find_classic(planted(), eigenfaces, *settings)


def test_a_recognizer_or_text_is_refused_in_place_of_eigenfaces_or_a_scale():
    images = np.random.default_rng(0).integers(0, 256, (3, 8, 8), np.uint8)
    with pytest.raises(InputError, match="fit_eigenfaces"):
        faces.find_classic(images[0], faces.fit_classic(images, list("abc")), 1, 1, 1, 1)
    with pytest.raises(InputError, match="min_scale must be a number"):
        faces.find_classic(images[0], faces.fit_eigenfaces(images, 2), "1", 1, 1, 1)
