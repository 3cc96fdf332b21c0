"""Finding pictures that are copies of one another, though saved again or resized."""

import re
from collections.abc import Mapping

import numpy as np
import PIL.Image
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

from visrec.data.arrays import Image

SIDE = 16
NEIGHBORS = 8
MAX_CHANGE = 0.08  # in brightness, as a share of the picture's own contrast
MAX_LEVELS = 10  # of brightness at any one place, and of color in any of 4 x 4 blocks


def recording_of(name: str) -> str | None:
    """Which recording a picture is a frame of, by the name that the page's camera gave it.

    >>> recording_of("mug/recording-0a1b2c3d-7.jpg"), recording_of("mug/camera-7.jpg")
    ('0a1b2c3d', None)
    """
    found = re.search(r"recording-([0-9a-f]{8})-\d+[^/]*$", name)
    return found[1] if found else None


def thumbnail(image: Image) -> Image:
    """(16, 16, 3) in YCbCr: so small that compression and resizing leave little trace."""
    small = PIL.Image.fromarray(image).resize((SIDE, SIDE), PIL.Image.Resampling.BILINEAR, None, 4)
    return np.asarray(small.convert("YCbCr"))


def originals(thumbnails: Mapping[str, Image]) -> dict[str, str]:
    """For each picture's key, the least key among its copies and itself.

    A k-d tree of 4 x 4 versions gives each picture a few neighbors, and only those are compared.
    """
    if len(thumbnails) < 2:
        return {key: key for key in thumbnails}
    keys = sorted(thumbnails)
    small = np.array([thumbnails[key] for key in keys], np.float32)
    coarse = small.reshape(-1, 4, SIDE // 4, 4, SIDE // 4, 3).mean((2, 4)).reshape(len(keys), -1)
    distances, neighbors = KDTree(coarse).query(
        coarse, NEIGHBORS, p=np.inf, distance_upper_bound=MAX_LEVELS
    )
    groups, brightness = DisjointSet(keys), small[..., 0]
    for one, rank in np.argwhere(np.isfinite(distances)):
        other = neighbors[one, rank]
        change = brightness[one] - brightness[other]
        if abs(change).max() <= MAX_LEVELS and change.std() < MAX_CHANGE * brightness[one].std():
            groups.merge(keys[one], keys[other])
    return {key: least for group in groups.subsets() for least in [min(group)] for key in group}
