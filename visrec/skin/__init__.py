"""Which pixels are skin, and whose skin does a model miss?"""

from visrec.skin.classic import Colorspace, fit_colorspace
from visrec.skin.fairness import Audit, add_tones, audit
from visrec.skin.refined.adaptive import SkinMap, segment, skin_map
from visrec.skin.refined.color_model import is_skin
from visrec.skin.uci import textbook, training_colors

__all__ = [
    "Audit",
    "Colorspace",
    "SkinMap",
    "add_tones",
    "audit",
    "fit_colorspace",
    "is_skin",
    "segment",
    "skin_map",
    "textbook",
    "training_colors",
]
