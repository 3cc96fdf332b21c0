import numpy as np
import pytest

from visrec.core.speed import map_colors, map_pixels, sample_pixels


def label(colors):
    return ((colors @ (1, 3, 7)) % 255).astype(np.uint8)


@pytest.mark.parametrize("shape", [(1, 1), (3, 50_000), (600, 700)])
@pytest.mark.parametrize("levels", [4, 256])
@pytest.mark.parametrize("apply", [map_pixels, map_colors])
def test_blocks_and_tables_do_not_change_the_formula(apply, levels, shape):
    photo = 255 - np.random.default_rng(0).integers(0, levels, (*shape, 3), dtype=np.uint8)
    np.testing.assert_array_equal(apply(photo, label), label(photo.astype(int)))


@pytest.mark.parametrize("apply", [map_pixels, map_colors])
def test_views_and_gray_pictures_work(apply):
    photo = np.random.default_rng(0).integers(0, 256, (40, 30, 3), dtype=np.uint8)
    for view in (photo[::-1, ::2], photo[..., ::-1], np.asfortranarray(photo)):
        np.testing.assert_array_equal(apply(view, label), label(view.astype(int)))
    gray = photo[..., 0]
    np.testing.assert_array_equal(apply(gray, label), 11 * gray.astype(int) % 255)


def test_a_color_met_before_is_looked_up():
    asked = []
    map_colors(np.zeros((2000, 2000, 3), np.uint8), lambda c: asked.append(len(c)) or label(c))
    assert sum(asked) < 2000 * 2000 / 5


def test_leeway_spares_most_colors_and_changes_no_label():
    photo = np.random.default_rng(0).integers(0, 256, (600, 700, 3), dtype=np.uint8)
    asked = []

    def radius(colors):
        return np.linalg.norm(colors - (40, 120, 200), axis=-1)

    def in_ball(colors):
        asked.append(len(colors))
        return radius(colors) < 90

    found = map_colors(photo, in_ball, leeway=lambda colors: abs(radius(colors) - 90))
    np.testing.assert_array_equal(found, radius(photo) < 90)
    assert sum(asked) < 600 * 700 / 5


def test_a_sample_is_repeatable_and_takes_no_pixel_twice():
    photo = np.arange(240, dtype=np.uint8).reshape(8, 10, 3)
    np.testing.assert_array_equal(sample_pixels(photo, 30), sample_pixels(photo, 30))
    assert len(np.unique(sample_pixels(photo, 500), axis=0)) == 80
