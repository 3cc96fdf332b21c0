"""Which pixels are skin, and whose skin does a model miss?"""

from visrec.skin.color_model import is_skin
from visrec.skin.colorspace import Colorspace, fit_colorspace
from visrec.skin.uci import textbook, training_colors

__all__ = ["Colorspace", "fit_colorspace", "is_skin", "textbook", "training_colors"]
