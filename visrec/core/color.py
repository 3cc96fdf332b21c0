"""Color spaces. Each function maps (..., 3) to (..., 3), and RGB is sRGB from 0 to 255."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec.data.arrays import Floats

# Linear sRGB to CIE XYZ, with each row divided by the D65 white so that white is (1, 1, 1).
_TO_XYZ = np.array(
    [[0.412453, 0.357580, 0.180423], [0.212671, 0.715160, 0.072169], [0.019334, 0.119193, 0.950227]]
) / np.array([[0.95047], [1.0], [1.08883]])
_KNEE = 6 / 29  # below it, CIELAB's cube root becomes a straight line


def to_linear(rgb: NDArray[Any]) -> Floats:
    """Undo the sRGB curve: values proportional to light, from 0 to 1."""
    level = np.asarray(rgb, np.float32) / 255
    return np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)


def from_linear(light: Floats) -> NDArray[np.uint8]:
    """Apply the sRGB curve, clipping what a screen cannot show."""
    light = np.clip(light, 0, 1)
    level = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return np.round(level * 255).astype(np.uint8)


def rgb_to_lab(rgb: NDArray[Any]) -> Floats:
    """CIELAB under D65: lightness L* from 0 to 100, green to red a*, blue to yellow b*."""
    xyz = to_linear(rgb) @ _TO_XYZ.T.astype(np.float32)
    root = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)
    x, y, z = np.moveaxis(root, -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def lab_to_rgb(lab: NDArray[Any]) -> NDArray[np.uint8]:
    """The nearest sRGB color to each CIELAB color, channel by channel."""
    lightness, a, b = np.moveaxis(np.asarray(lab, float), -1, 0)
    y = (lightness + 16) / 116
    root = np.stack([y + a / 500, y, y - b / 200], axis=-1)
    xyz = np.where(root > _KNEE, root**3, 3 * _KNEE**2 * (root - 4 / 29))
    return from_linear(xyz @ np.linalg.inv(_TO_XYZ).T)


def rgb_to_hsv(rgb: NDArray[Any]) -> Floats:
    """Hue in degrees from 0 to 360 (0 for grays), saturation and value from 0 to 1."""
    red, green, blue = np.moveaxis(np.asarray(rgb, np.float32), -1, 0)
    value = np.maximum(np.maximum(red, green), blue)
    chroma = value - np.minimum(np.minimum(red, green), blue)
    spread = np.where(chroma > 0, chroma, 1)
    sector = np.where(
        value == red,
        (green - blue) / spread % 6,
        np.where(value == green, (blue - red) / spread + 2, (red - green) / spread + 4),
    )
    return np.stack([60 * sector, chroma / np.where(value > 0, value, 1), value / 255], axis=-1)


def rgb_to_chromaticity(rgb: NDArray[Any]) -> Floats:
    """Each channel's share of R + G + B, which brightness does not change. Black is gray."""
    values = np.asarray(rgb, np.float32)
    total = values[..., :1] + values[..., 1:2] + values[..., 2:]
    return np.where(total > 0, values / np.where(total > 0, total, 1), np.float32(1 / 3))


def relight(image: NDArray[np.uint8], stops: float = 0, warmth: float = 0) -> NDArray[np.uint8]:
    """An RGB picture under 2^stops times the light, its red 2^warmth times as strong as blue."""
    gains = 2 ** (stops + warmth * np.array([0.5, 0, -0.5]))
    table = from_linear(to_linear(np.arange(256))[:, None] * gains)
    return np.stack([table[:, channel].take(image[..., channel]) for channel in range(3)], axis=-1)
