"""Which pixels are skin, and whose skin does a model miss?"""

from visrec.skin.classic import Colorspace, fit_colorspace
from visrec.skin.fairness import Audit, PhotoAudit, add_tones, audit, audit_photos
from visrec.skin.pretrained import TokenSkinMap, segment_pretrained, skin_map_pretrained
from visrec.skin.refined.adaptive import SkinMap, segment, skin_map
from visrec.skin.refined.color_model import is_skin
from visrec.skin.uci import textbook, training_colors

__all__ = [
    "Audit",
    "Colorspace",
    "PhotoAudit",
    "SkinMap",
    "TokenSkinMap",
    "add_tones",
    "audit",
    "audit_photos",
    "fit_colorspace",
    "is_skin",
    "segment",
    "segment_pretrained",
    "skin_map",
    "skin_map_pretrained",
    "textbook",
    "training_colors",
]
