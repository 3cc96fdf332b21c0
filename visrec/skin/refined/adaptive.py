"""The refined method: start from what all skin looks like, then learn this photo's skin.

The faces in a photo show its people's skin under its light. Bayes' rule weighs how common each
pixel's color is on those faces against how common it is in the rest of the photo. With no face,
the general color model decides, helped by texture, outlines and what lies along the photo's rim.
Evidence is added up as log odds: 0 is even, and positive favors skin.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from visrec.core.histograms import look_up
from visrec.core.smoothing import guided_filter, upsample_mask
from visrec.data.arrays import Floats, Image, Mask, as_rgb, shrink
from visrec.errors import InputError
from visrec.faces.finder.boxes import Box, rescaled
from visrec.faces.finder.refined.tilted import find
from visrec.skin.refined import context
from visrec.skin.refined.color_model import color_odds, densities, density_of, under_other_lights
from visrec.skin.refined.monochrome import is_monochrome

FINDER_SIDE = 1024  # pixels: faces are looked for on a copy of this size
WORKING_SIDE = 640  # and colors are weighed on one of this size
SURE_FACE = 0.7  # the best face must score this much for the faces to be believed

GENERAL_WEIGHT = 0.5  # how much the general color model still counts once the photo's is known
OTHER_TONES = 0.08  # the share of skin expected to look unlike every face found
UNSEEN_BACKGROUND = 0.25  # the share of the general background mixed into the photo's own
ROUNDS = 3


@dataclass(frozen=True)
class SkinMap:
    """The method's stages, each (h, w) on a reduced copy of the photo."""

    photo: Image  # that copy
    faces: tuple[Box, ...]  # those it learned from, in the copy's pixels
    by_color: Floats  # the chance of skin under the general color model alone
    by_place: Floats  # the same, given only where the faces are or, with none, what the rim holds
    odds: Floats  # all the evidence together, as log odds
    probability: Floats  # the same as a chance, and smoothed

    def mask(self, photo: Image, *, cut: float = 0.5) -> Mask:
        """(H, W) bool: where the probability is above `cut`, along the edges of `photo`."""
        return upsample_mask(self.probability, photo, threshold=cut)


def segment(photo: Image, *, cut: float = 0.5) -> Mask:
    """Mark the skin in a photo, of any tone.

    Args:
        photo: (H, W, 3) RGB. A black-and-white or sepia one raises `InputError`.
        cut: the least chance of skin that counts. A lower one marks more.

    Returns: (H, W) bool, true for skin.

    >>> bool(segment(np.full((20, 30, 3), (96, 65, 52), np.uint8)).all())
    True
    """
    return skin_map(photo).mask(photo, cut=cut)


def skin_map(photo: Image) -> SkinMap:
    """The chance of skin at each place in the photo, and the stages that lead to it.

    Args:
        photo: (H, W, 3) RGB. A black-and-white or sepia one raises `InputError`.

    Returns: SkinMap
    """
    medium = shrink(as_rgb(photo), FINDER_SIDE)
    small = shrink(medium, WORKING_SIDE)
    if is_monochrome(small):
        raise InputError(
            "This photo is black and white, or toned in one color such as sepia, and skin is "
            "found by its color. Use a color photo."
        )
    boxes = find(medium, upright=True)  # the body is expected below the face
    return weigh_evidence(small, rescaled(boxes, medium.shape[1::-1], small.shape[1::-1]))


def weigh_evidence(photo: Image, boxes: Sequence[Box]) -> SkinMap:
    """Add up color, place and texture in a small RGB photo whose faces are in `boxes`."""
    general = color_odds(photo)
    texture = context.texture_odds(photo)
    faces = _believable(boxes, general)
    if faces:
        place = context.location_prior(faces, photo.shape)
        # Eyes and lips make a face rough, so texture counts less where a face is known to be.
        odds = adapted_odds(photo, faces, general, place) + (1 - place) * texture
    else:
        place = expit(context.rim_odds(photo))
        odds = general + logit(place) + texture
        odds += context.outline_odds(smoothed_chance(odds, photo))
    return SkinMap(photo, faces, expit(general), place, odds, smoothed_chance(odds, photo))


def smoothed_chance(odds: Floats, photo: Image) -> Floats:
    """Log odds as probabilities, evened out within the photo's regions."""
    return guided_filter(expit(odds), photo, radius=4, contrast=0.05).clip(0, 1)


def adapted_odds(photo: Image, faces: Sequence[Box], general: Floats, place: Floats) -> Floats:
    """Bayes' rule with this photo's own skin and background, by expectation-maximization."""
    any_skin, anything_else = densities()
    seen_skin = _face_density(photo, faces, general)
    prior_odds = logit(place) + GENERAL_WEIGHT * general.clip(-4, 2)

    def background(belief: Floats, blur: float) -> Floats:
        """The colors of whatever is not yet believed to be skin."""
        seen = density_of(photo, blur, weights=1 - belief)
        return (1 - UNSEEN_BACKGROUND) * seen + UNSEEN_BACKGROUND * anything_else

    belief = place
    for _ in range(ROUNDS):
        like_a_face = seen_skin / background(belief, blur=6)
        # For people whose faces were missed. A broad density needs an equally broad rival.
        like_anyone = any_skin / background(belief, blur=20)
        ratio = (1 - OTHER_TONES) * like_a_face + OTHER_TONES * like_anyone
        odds: Floats = prior_odds + np.log(look_up(ratio, photo))
        belief = expit(odds)
    return odds


def _face_density(photo: Image, faces: Sequence[Box], general: Floats) -> Floats:
    """The colors of the faces, also as they would look in more or less light.

    Every face counts alike, large or small. Colors that no skin has (eyes, glasses) count little.
    """
    random = np.random.default_rng(0)
    colors = []
    for face in faces:
        middle = context.middle_of(face, photo.shape)
        weights = expit(general[middle] + 3).astype(float)
        colors.append(random.choice(photo[middle], 4000, p=weights / weights.sum()))
    return density_of(
        under_other_lights(np.concatenate(colors), 60_000, stops=0.6, cast=0.08), blur=3
    )


def _believable(boxes: Sequence[Box], general: Floats) -> tuple[Box, ...]:
    """The faces that could be of flesh: not a gray print, or a pattern in the leaves."""
    faces = tuple(
        box for box in boxes if np.mean(general[context.middle_of(box, general.shape)] > -2) > 0.3
    )
    return faces if any(face.score >= SURE_FACE for face in faces) else ()
