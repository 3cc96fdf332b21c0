"""The ladder's ends, and the tour of the classic search's windows."""

import numpy as np
import pytest

from visrec import faces, read_image
from visrec.data.bundled import SAMPLES
from visrec.faces.finder import ladder
from visrec.faces.finder.tour import tour

PHOTO = read_image(SAMPLES / "people/astronaut.jpg")[::2, ::2]
SCALES = 0.3, 0.6, 0.15


@pytest.fixture(scope="module")
def space():
    portraits = [read_image(path) for path in sorted(SAMPLES.glob("faces/s0[1-5]/*.png"))]
    return faces.fit_eigenfaces(portraits, 10, shape=(28, 23))


def test_the_ladder_goes_from_classic_to_refined_and_each_stop_differs(space):
    stops = [ladder.find_at(stop, PHOTO, 3, space, SCALES) for stop in range(len(ladder.STOPS))]
    assert stops[0] == faces.find_classic(PHOTO, space, *SCALES, 3, variant=False)
    assert stops[1] == faces.find_classic(PHOTO, space, *SCALES, 3)
    assert stops[-1] == faces.find(PHOTO, 3)
    assert len({tuple(boxes) for boxes in stops[:-1]}) == len(stops) - 1
    assert len(ladder.measured().upright) == len(stops)


def test_only_the_last_stop_finds_a_face_on_its_side(space):
    careful, tilted = (
        ladder.find_at(stop, np.rot90(PHOTO), 1, space, SCALES)[0].score
        for stop in (ladder.CAREFUL, ladder.TILTED)
    )
    assert careful < 0.5 < tilted


def test_a_tour_agrees_with_the_maps_and_visits_the_best_window(space):
    maps = faces.search.error_maps(PHOTO, space, [0.3, 0.6], variant=False)
    visits = list(tour(PHOTO, space, maps, 40))
    distances = [each.window.distance for each in visits]
    assert 30 < len(visits) < 80
    assert distances == pytest.approx(
        [maps[n].errors[top, left] for n, top, left, _ in visits], 1e-4
    )
    assert min(distances) == pytest.approx(min(level.errors.min() for level in maps), 1e-4)
