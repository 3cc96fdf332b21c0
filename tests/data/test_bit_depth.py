"""Pictures and masks of more than eight bits."""

import numpy as np
import pytest

from tests.data.helpers import PHOTO, difference, png_file, saved
from visrec import InputError, read_image
from visrec.data.images import read_mask

RAMP = np.arange(256).reshape(16, 16)


@pytest.mark.parametrize("kind", ["PNG", "TIFF", "PPM"])
def test_16_bit_gray_keeps_its_levels(kind):
    levels = np.arange(256, dtype=np.uint16).reshape(16, 16)
    np.testing.assert_array_equal(read_image(saved(levels * 257, kind))[..., 0], levels)


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("white", [255, 1023, 4095, 16383, 65535])
def test_a_sensor_of_fewer_bits_in_a_16_bit_file(kind, white):
    values = (RAMP * white / 255).round().astype(np.uint16)
    np.testing.assert_array_equal(read_image(saved(values, kind))[..., 0], RAMP)


def test_12_bit_color_and_dark_16_bit_pictures():
    def color_png(values):
        rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in values)
        return png_file(128, 96, 16, 2, rows)

    np.testing.assert_array_equal(read_image(color_png((PHOTO * (4095 / 255)).round())), PHOTO)
    dark = PHOTO // 20
    np.testing.assert_array_equal(read_image(color_png(dark * np.uint16(257))), dark)
    np.testing.assert_array_equal(
        read_image(saved(dark[..., 0] * np.uint16(257))), dark[..., [0] * 3]
    )


@pytest.mark.parametrize(
    ("low", "high"),
    [(0, 1.001), (0, 255), (0, 4095), (0, 1e-3), (0, 3), (-1, 1), (-9, -2), (0, 1e9)],
)
def test_floats_of_any_range(low, high):
    values = (low + RAMP / 255 * (high - low)).astype(np.float32)
    values[0, 1] = np.nan
    assert difference(read_image(saved(values, "TIFF"))[..., 0], RAMP) < 0.2


@pytest.mark.parametrize("label", [1, 3, 255, 256, 1000, 65535])
def test_a_16_bit_mask(label):
    np.testing.assert_array_equal(read_mask(saved((RAMP > 99) * np.uint16(label))), RAMP > 99)


def test_a_mask_of_several_labels_is_not_guessed_at():
    with pytest.raises(InputError, match="labels 1, 2"):
        read_mask(saved(np.uint16(RAMP > 9) + (RAMP > 12)))
