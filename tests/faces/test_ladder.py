import numpy as np
import pytest

from visrec import InputError, faces
from visrec.data.arrays import as_gray
from visrec.faces import ladder


@pytest.fixture(scope="module")
def few(att):
    return att.where(lambda item: item.label <= "s06")


@pytest.mark.parametrize(("stop", "fit"), [(0, faces.fit_classic), (4, faces.fit)])
def test_the_ladder_starts_at_classic_and_ends_at_refined(few, stop, fit):
    settings = {"rank": ladder.RANK} if stop == 0 else {}
    model = ladder.fit_stop(stop, few.train.images, few.train.labels)
    expected = fit(few.train.images, few.train.labels, **settings)
    np.testing.assert_array_equal(model.scores(few.test.images), expected.scores(few.test.images))
    assert model.threshold == expected.threshold


def test_each_stop_changes_the_scores(few):
    models = [ladder.fit_stop(stop, few.train.images, few.train.labels) for stop in range(5)]
    assert len({model.scores(few.test.images[:1]).max() for model in models}) == len(ladder.STOPS)


def test_aligning_lets_eigenfaces_recognize_a_face_that_is_off_center(few):
    moved = [np.pad(as_gray(face), ((30, 0), (40, 0)), mode="edge") for face in few.test.images]
    right = []
    for stop in ladder.CLASSIC, ladder.ALIGN:
        matches = ladder.fit_stop(stop, few.train.images, few.train.labels).classify(moved)
        right.append(np.mean([match.label for match in matches] == np.array(few.test.labels)))
    assert right[0] < 0.6 < 0.85 < right[1]


def test_there_is_no_stop_past_refined(few):
    with pytest.raises(InputError, match="stop"):
        ladder.fit_stop(5, few.images, few.labels)


def test_the_shipped_scores_are_of_these_stops():
    assert tuple(row["Stop"] for row in faces.ladder_scores().rows) == ladder.STOPS
