import numpy as np
import PIL.Image
import pytest

from visrec import InputError
from visrec.data.arrays import as_colors, as_image, as_mask


def test_a_palette_picture_gives_its_colors():
    picture = PIL.Image.new("RGB", (1, 1), (255, 0, 0)).convert("P")
    assert as_image(picture).tolist() == [[[255, 0, 0]]]


@pytest.mark.parametrize("gate", [as_image, as_colors])
def test_ragged_rows_are_refused(gate):
    with pytest.raises(InputError, match="equal length"):
        gate([[1, 2, 3], [1, 2]])


@pytest.mark.parametrize("true", [1, 255, 1.0])
def test_a_mask_may_hold_any_two_values(true):
    assert as_mask([[0, true]], (1, 2)).tolist() == [[False, True]]


@pytest.mark.parametrize(
    ("mask", "cause"), [([[2, 255]], "shades"), (np.zeros((1, 2, 3)), "black-and-white picture")]
)
def test_a_picture_of_a_mask_is_not_misread(mask, cause):
    with pytest.raises(InputError, match=cause):
        as_mask(mask, (1, 2))
