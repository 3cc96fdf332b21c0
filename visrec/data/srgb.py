"""From the colors that a file declares, by an ICC profile or by HEIF's nclx codes, to sRGB."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import PIL.Image
from PIL import ImageCms

from visrec.data.arrays import Floats
from visrec.errors import InputError

Conversion = Callable[[PIL.Image.Image], PIL.Image.Image]

SRGB_PRIMARIES = (1, 2)  # the codes of ITU-T H.273, in which 2 is "unspecified"
ORDINARY_CURVES = (0, 1, 2, 4, 6, 13, 14, 15)  # browsers show all of these as sRGB's
XYZ_TO_SRGB = [[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]]


def conversion(info: dict[Any, Any], mode: str, name: str) -> Conversion:
    """What turns gray, RGB or CMYK pixels of a file with this `info` into sRGB."""
    if profile := info.get("icc_profile"):
        try:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.buildTransform(io.BytesIO(profile), srgb, mode, "RGB").apply
        except ImageCms.PyCMSError:
            pass  # like a browser, ignore a profile that is broken or for another kind of picture
    if nclx := info.get("nclx_profile"):
        if nclx["transfer_characteristics"] not in ORDINARY_CURVES:
            raise InputError(
                f"{name} is an HDR picture (PQ, HLG or linear), whose colors depend on the "
                "screen. Export it as a JPEG or PNG in sRGB."
            )
        if nclx["color_primaries"] not in SRGB_PRIMARIES and nclx["color_primary_blue_y"]:
            return partial(_mix, XYZ_TO_SRGB @ _to_xyz(nclx))
    return lambda image: image.convert("RGB")


def _to_xyz(nclx: dict[str, Any]) -> Floats:
    """The matrix whose columns are the three primaries, scaled to add up to white."""
    x, y = (
        np.array(
            [nclx[f"color_primary_{each}_{axis}"] for each in ("red", "green", "blue", "white")]
        )
        for axis in "xy"
    )
    points = np.array([x, y, 1 - x - y]) / y
    return points[:, :3] * np.linalg.solve(points[:, :3], points[:, 3])


def _mix(matrix: Floats, image: PIL.Image.Image) -> PIL.Image.Image:
    """Undo sRGB's curve, change the primaries, and apply the curve again."""
    level = np.arange(256) / 255
    linear = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    light = (linear[np.asarray(image.convert("RGB"))] @ matrix.T).clip(0, 1)
    mixed = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return PIL.Image.fromarray((255 * mixed).round().astype(np.uint8))
