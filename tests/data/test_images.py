"""Picture files of every format, whole and damaged."""

import io
import struct
import subprocess
import sys

import numpy as np
import PIL.Image
import PIL.ImageOps
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.data.helpers import PHOTO, difference, png_file, saved
from visrec import InputError, read_image
from visrec.data import exports
from visrec.data.images import GROUND, looks_like_picture, read_mask, read_picture

FORMATS = ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "GIF", "BMP", "TIFF", "TGA", "PPM", "MPO"]


@pytest.mark.parametrize("kind", FORMATS)
def test_the_content_decides_the_format(kind, tmp_path):
    (tmp_path / "photo.JPG").write_bytes(saved(PHOTO, kind))
    assert difference(read_image(tmp_path / "photo.JPG"), PHOTO) < 8
    assert looks_like_picture(saved(PHOTO, kind)[:32])


@pytest.mark.parametrize(
    "head",
    [
        b"",
        b"BMW,car\nAudi,car\nmug,cup\n",
        b"P1 mug",
        b"PK\3\4" + bytes(28),
        b"\0\0\0\1Bud1" + bytes(24),
        b"\0\0\0\x18ftypmp42",
        bytes(32),
    ],
)
def test_other_files_do_not_look_like_pictures(head):
    assert not looks_like_picture(head)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
def test_a_cut_off_file_is_named(kind, share):
    data = saved(PHOTO, kind)
    with pytest.raises(InputError, match=r"half\.x .*cut off"):
        read_image(data[: int(len(data) * share)], name="half.x")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP", "AVIF", "HEIF"])
def test_a_photo_stored_on_its_side_comes_upright(kind):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    data = saved(np.rot90(PHOTO), kind, exif=exif.tobytes())
    assert difference(read_image(data), PHOTO) < 8
    small = read_picture(data, max_side=32)
    assert (small.size, small.pixels.shape) == ((128, 96), (24, 32, 3))


def test_transparency_is_a_neutral_ground_and_a_mask():
    inside = PHOTO[..., 0] > 128
    picture = read_picture(exports.png(PHOTO, inside))
    np.testing.assert_array_equal(picture.opaque, inside)
    np.testing.assert_array_equal(picture.pixels, np.where(inside[..., None], PHOTO, GROUND))


def test_a_broken_color_profile_is_ignored():
    np.testing.assert_array_equal(read_image(saved(PHOTO, icc_profile=b"junk" * 50)), PHOTO)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"name,value\n1,2\n" * 9, "is not an image"),
        (png_file(11_000, 10_001), "110 megapixels"),
        (png_file(60_000, 60_000), "110 megapixels"),
    ],
    ids=["empty", "text", "just too large", "far too large"],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_bad_files_get_their_name_and_cause(data, cause):
    with pytest.raises(InputError, match=rf"bad\.png .*{cause}"):
        read_image(data, name="bad.png")


UNTOUCHED = """
import sys, warnings
from concurrent.futures import ThreadPoolExecutor
import PIL.Image, pooch

def settings():
    logger = pooch.get_logger()
    return PIL.Image.MAX_IMAGE_PIXELS, "HEIF" in PIL.Image.OPEN, logger.level, len(logger.filters)

before = settings()
from visrec import faces, models, objects, recipes, scenes, skin, sky, svd
from visrec.data import downloads, images
assert settings() == before
warnings.simplefilter("error")
warnings.simplefilter("ignore", PIL.Image.DecompressionBombWarning)  # from 89 MP on
with ThreadPoolExecutor(3) as pool:
    print(*pool.map(lambda path: images.read_picture(path, max_side=64).size[0], sys.argv[1:]))
assert settings() == before
"""


def test_importing_and_reading_110_megapixels_in_threads_change_no_setting(tmp_path):
    large = PIL.Image.new("L", (11_000, 10_000))
    files = {
        "a": saved(PHOTO, "HEIF"),
        "b": saved(large, "TIFF", compression="packbits"),
        "c": saved(large, "JPEG"),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    paths = [tmp_path / name for name in "abcac"]
    widths = subprocess.check_output([sys.executable, "-c", UNTOUCHED, *paths])
    assert widths.split() == b"128 11000 11000 128 11000".split()


def test_a_huge_or_missing_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(101_000_000)
    with pytest.raises(InputError, match=r"huge\.jpg .*100 MB"):
        read_image(tmp_path / "huge.jpg")
    with pytest.raises(InputError, match=r"gone\.jpg cannot be opened"):
        read_image(tmp_path / "gone.jpg")


@given(st.sampled_from(["JPEG", "PNG", "GIF", "BMP", "TGA"]), st.integers(30, 999), st.binary())
def test_damage_gives_a_picture_or_an_input_error(kind, position, noise):
    data = saved(PHOTO, kind)
    try:
        pixels = read_image(data[:position] + noise + data[position + len(noise) :])
    except InputError:
        return
    assert (pixels.dtype, pixels.shape[2]) == (np.uint8, 3)


@pytest.mark.parametrize(("white", "kind"), [(255, "PNG"), (1, "PNG"), (255, "JPEG")])
def test_masks_as_people_save_them(white, kind):
    mask = np.zeros((40, 60), bool)
    mask[:17] = True
    np.testing.assert_array_equal(read_mask(saved(mask * np.uint8(white), kind)), mask)


def test_a_photo_is_no_mask():
    with pytest.raises(InputError, match="not a black-and-white mask"):
        read_mask(saved(PHOTO))


@pytest.mark.parametrize(
    ("name", "twin", "tolerance"),
    [
        *[(f"Landscape_{turn}.jpg", "Landscape_1.jpg", 5) for turn in (3, 6, 8)],
        ("pil_sample_cmyk.jpg", "pil_sample_rgb.jpg", 5),
        ("200x32_rgb_bl_rle.tga", "200x32_rgb.png", 0),
        ("pngsuite/tbbn2c16.png", "pngsuite/tbbn3p08.png", 1),
        ("pngsuite/tbbn0g04.png", "pngsuite/tbwn0g16.png", 4),
    ],
)
def test_real_files_match_their_twins(public_data, name, twin, tolerance):
    pictures = [read_image(public_data / "formats" / each) for each in (name, twin)]
    assert difference(*pictures) <= tolerance


def test_a_real_color_profile_is_applied(public_data):
    path = public_data / "formats/rgb-to-gbr-test.jpg"
    stored, shown = np.asarray(PIL.Image.open(path)), read_image(path)
    swapped = min(difference(shown, np.roll(stored, turn, axis=2)) for turn in (1, 2))
    assert swapped < difference(shown, stored) / 2


def test_a_phone_photo_loses_its_location(public_data):
    photo = read_picture(public_data / "formats/IMG_5195.HEIC", max_side=200).pixels
    for file in (exports.jpeg(photo), exports.png(photo)):
        assert not PIL.Image.open(io.BytesIO(file)).getexif()


def with_color_codes(kind, color, primaries, curve):
    data = saved(np.full((64, 64, 3), color, np.uint8), kind, quality=100)
    start = data.index(b"colrnclx") + 8
    return data[:start] + struct.pack(">HH", primaries, curve) + data[start + 4 :]


@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
def test_wide_primaries_are_converted_and_hdr_is_named(kind):
    for primaries, color in (1, (200, 140, 110)), (12, (191, 143, 115)), (9, (179, 145, 115)):
        pixels = read_image(with_color_codes(kind, color, primaries, 13))
        assert pixels[9, 9].tolist() == pytest.approx([200, 140, 110], abs=2)
    for curve in 16, 18:
        with pytest.raises(InputError, match="HDR"):
            read_image(with_color_codes(kind, (128, 116, 104), 9, curve))


@pytest.mark.parametrize("turn", range(1, 9))
def test_every_orientation_even_among_odd_exif_data(turn):
    entries = struct.pack("<HHII", 0x0112, 3, 1, turn) + struct.pack("<HHI4s", 0x011A, 2, 3, b"72")
    exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + entries + bytes(4)
    twin = PIL.Image.open(io.BytesIO(saved(PHOTO, "JPEG")))
    twin.getexif()[0x0112] = turn
    upright = PIL.ImageOps.exif_transpose(twin)
    np.testing.assert_array_equal(read_image(saved(PHOTO, "JPEG", exif=exif)), upright)


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
@pytest.mark.parametrize("trailer", [b"", b"\xff", b"Image_UTC_Data\xff\x12SEFT"])
def test_a_jpeg_needs_no_end_marker_but_all_its_picture_data(options, trailer):
    data = saved(PHOTO, "JPEG", **options)
    np.testing.assert_array_equal(read_image(data[:-2] + trailer), read_image(data))
    for missing in 40, 400, 1500:
        with pytest.raises(InputError, match="cut off"):
            read_image(data[:-missing])
