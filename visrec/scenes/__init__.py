"""What kind of place is this?"""

from visrec.scenes.classic import count_pixels, fit_classic, nearest_pictures
from visrec.scenes.refined import fit
from visrec.scenes.sweep import BIN_COUNTS, accuracy_by_bins

__all__ = [
    "BIN_COUNTS",
    "accuracy_by_bins",
    "count_pixels",
    "fit",
    "fit_classic",
    "nearest_pictures",
]
