"""Which of my objects is this, if any?"""

from visrec.models import load_models, save_models
from visrec.objects.classic import describe_classic, fit_classic, match_classic
from visrec.objects.refined import fit

__all__ = ["describe_classic", "fit", "fit_classic", "load_models", "match_classic", "save_models"]
