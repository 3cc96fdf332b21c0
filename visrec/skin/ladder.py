"""From the classic method to the refined one, one idea at a time."""

from scipy.special import logit

from visrec.data.arrays import Image, Mask, resize
from visrec.data.bundled import MODELS
from visrec.skin.classic import Colorspace
from visrec.skin.refined.adaptive import SkinMap
from visrec.skin.refined.color_model import color_odds
from visrec.skin.refined.context import texture_odds

SCORES_FILE = MODELS / "skin-ladder.json"  # made by scripts/score_segment_ladders.py


def ladder(photo: Image, space: Colorspace, found: SkinMap) -> dict[str, Mask]:
    """The photo's mask at each stop. Each keeps the ideas before it. `found` is its `skin_map`."""
    color = color_odds(found.photo)
    texture = color + texture_odds(found.photo)
    place = texture + logit(found.by_place)
    odds = {"color": color, "texture": texture, "place": place, "adapted": found.odds}
    return {
        "classic": space.segment(photo),
        **{idea: resize(each, *photo.shape[:2]) > 0 for idea, each in odds.items()},
        "edges": found.mask(photo),
    }
