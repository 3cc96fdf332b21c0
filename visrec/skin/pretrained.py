"""Skin by a pretrained network: logistic regression on its patch tokens.

The network knows a hand from a desk of the same color, but only in patches of about a twentieth
of the photo's side. Color finds the outline, so three kinds of evidence are added as log odds:
the network's, that of the colors which it points to in this photo, and the refined method's.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from visrec.core.histograms import look_up
from visrec.core.network import Tokens
from visrec.core.patch_heads import head_odds, photo_tokens
from visrec.data import weights
from visrec.data.arrays import Floats, Image, Mask, as_rgb, resize
from visrec.skin.refined.adaptive import SkinMap, skin_map, smoothed_chance
from visrec.skin.refined.color_model import density_of

NETWORK_WEIGHT, REFINED_WEIGHT = 0.6, 0.4  # against 1 for the photo's own colors
CAUTION = 0.2  # log odds


@dataclass(frozen=True)
class TokenSkinMap(SkinMap):
    """The refined method's stages and the network's. `probability` has all the evidence."""

    tokens: Tokens
    by_network: Floats  # (rows, columns): each patch's chance of skin, from its token alone
    by_own_colors: Floats  # (h, w): the chance given the colors of the network's skin
    by_refined: Floats  # (h, w): the refined method's probability


def segment_pretrained(photo: Image, *, cut: float = 0.5) -> Mask:
    """Mark the skin in a photo, and leave wood and walls alone. It needs the network's weights.

    Args:
        photo: (H, W, 3) RGB. A black-and-white or sepia one raises `InputError`.
        cut: the least chance of skin that counts. A lower one marks more.

    Returns: (H, W) bool, true for skin.
    """
    return skin_map_pretrained(photo).mask(photo, cut=cut)


def skin_map_pretrained(photo: Image, *, refined: SkinMap | None = None) -> TokenSkinMap:
    """The chance of skin at each place in the photo, and the stages that lead to it.

    Args:
        photo: (H, W, 3) RGB. A black-and-white or sepia one raises `InputError`.
        refined: the photo's `skin_map`, if you have it already.

    Returns: TokenSkinMap
    """
    weights.require()
    refined = refined or skin_map(photo)
    tokens = photo_tokens(as_rgb(photo))
    patches = head_odds("skin", tokens)
    network = resize(patches, *refined.probability.shape)
    own_colors = own_color_odds(refined.photo, belief=expit(2 * network))
    second_opinion = logit(refined.probability.clip(0.02, 0.98))
    odds = NETWORK_WEIGHT * network + own_colors + REFINED_WEIGHT * second_opinion - CAUTION
    return TokenSkinMap(
        refined.photo,
        refined.faces,
        refined.by_color,
        refined.by_place,
        odds=odds,
        probability=smoothed_chance(odds, refined.photo),
        tokens=tokens,
        by_network=expit(patches),
        by_own_colors=expit(own_colors),
        by_refined=refined.probability,
    )


def own_color_odds(photo: Image, belief: Floats) -> Floats:
    """log P(color | believed to be skin) / P(color | the rest of this photo), for each pixel."""
    skin, rest = (density_of(photo, 4, side + 1e-6) + 1 for side in (belief, 1 - belief))
    odds: Floats = np.log(look_up(skin / rest, photo)).clip(-5, 5)
    return odds
