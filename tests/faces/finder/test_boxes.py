import numpy as np
import pytest

from visrec import InputError
from visrec.faces.finder.boxes import Box, as_box, average_precision, hits, overlap, suppress

TRUTH = np.array([[0, 0, 10, 10], [20, 0, 30, 10]], float)


def test_overlap_is_intersection_over_union():
    assert overlap(np.array([5, 0, 15, 10]), TRUTH) == pytest.approx([50 / 150, 0])


def test_a_box_is_clipped_to_the_photo_and_never_empty():
    assert as_box(np.array([-4.2, 1.6, 99, 7.4]), 0.5, 20, 30) == Box(0, 2, 30, 7, 0.5)
    assert as_box(np.array([40.0, -9, 50, -3]), 0.5, 20, 30) == Box(29, 0, 30, 1, 0.5)


def test_suppression_drops_a_box_inside_a_better_one():
    corners = np.array([[2, 2, 5, 5], [0, 0, 10, 10], [9, 0, 19, 10]], float)
    scores = np.array([2.0, 3.0, 1.0])
    assert suppress(corners, scores, 0.4, None) == [1, 2]
    assert suppress(corners, scores, 0.4, 1) == [1]


def test_a_face_can_be_hit_only_once():
    assert hits([Box(0, 0, 10, 10, 2), Box(1, 0, 11, 10, 1)], TRUTH) == [True, False]


def test_average_precision_worked_on_paper():
    # In order of score: hit, miss, hit, hit, with a fourth face never found.
    first = [Box(0, 0, 10, 10, 0.9), Box(20, 0, 30, 10, 0.6)]
    second = [Box(50, 50, 60, 60, 0.8), Box(0, 0, 10, 10, 0.7)]
    expected = (1 + 3 / 4 + 3 / 4 + 0) / 4
    assert average_precision([first, second], [TRUTH, TRUTH]) == pytest.approx(expected)


def test_average_precision_without_boxes_or_without_faces():
    assert average_precision([[]], [TRUTH]) == 0
    with pytest.raises(InputError, match="true box"):
        average_precision([[]], [np.empty((0, 4))])
