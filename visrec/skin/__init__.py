"""Which pixels are skin?"""

from visrec.skin.colorspace import Colorspace, fit_colorspace

__all__ = ["Colorspace", "fit_colorspace"]
