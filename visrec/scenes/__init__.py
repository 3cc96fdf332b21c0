"""What kind of place is this?"""

from visrec.core.blend import leave_one_out, nearest_views, network_share
from visrec.scenes.classic import count_pixels, fit_classic, nearest_pictures
from visrec.scenes.pretrained import describe_pretrained, fit_pretrained, match_pretrained
from visrec.scenes.refined import fit
from visrec.scenes.sweep import BIN_COUNTS, accuracy_by_bins

__all__ = [
    "BIN_COUNTS",
    "accuracy_by_bins",
    "count_pixels",
    "describe_pretrained",
    "fit",
    "fit_classic",
    "fit_pretrained",
    "leave_one_out",
    "match_pretrained",
    "nearest_pictures",
    "nearest_views",
    "network_share",
]
