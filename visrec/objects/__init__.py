"""Which of my objects is this, if any?"""

from visrec.core.blend import leave_one_out, nearest_views, network_share
from visrec.models import load_models, save_models
from visrec.objects.classic import describe_classic, fit_classic, match_classic
from visrec.objects.pretrained import describe_pretrained, fit_pretrained, match_pretrained
from visrec.objects.refined import fit

__all__ = [
    "describe_classic",
    "describe_pretrained",
    "fit",
    "fit_classic",
    "fit_pretrained",
    "leave_one_out",
    "load_models",
    "match_classic",
    "match_pretrained",
    "nearest_views",
    "network_share",
    "save_models",
]
