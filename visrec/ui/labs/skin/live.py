"""Skin in the frames of a running camera."""

from functools import partial

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from visrec import skin
from visrec.data import exports
from visrec.data.arrays import Image, Mask
from visrec.errors import InputError
from visrec.plots.overlays import HIGHLIGHT
from visrec.ui.labs.skin.work import ClassicSkin, RefinedSkin
from visrec.ui.pickers.camera import in_place_of_result
from visrec.ui.server.frames import Sight

FRAME_SIDE = 320


def camera_or_photo(classic: ClassicSkin, refined: RefinedSkin, opacity: float) -> DeltaGenerator:
    return in_place_of_result(partial(look, classic, refined, opacity), FRAME_SIDE)


def look(classic: ClassicSkin, refined: RefinedSkin, opacity: float, frame: Image) -> list[Sight]:
    def sight(method: ClassicSkin | RefinedSkin, mask: Mask) -> Sight:
        verdict = f"{mask.mean():.0%} is skin"
        return Sight(method.name, method.algorithm, verdict, _tint(mask, opacity))

    first = sight(classic, classic.training.space.segment(frame, threshold=classic.threshold))
    try:
        return [first, sight(refined, skin.skin_map(frame).probability > refined.cut)]
    except InputError:  # as in the dark, or under a thumb
        return [first, Sight(refined.name, refined.algorithm, "Too little color", "")]


def _tint(mask: Mask, opacity: float) -> str:
    color = np.full((*mask.shape, 3), HIGHLIGHT, np.uint8)
    picture = exports.data_url(exports.png(color, opaque=mask))
    return f'<img alt="The pixels marked as skin" style="opacity: {opacity}" src="{picture}">'
