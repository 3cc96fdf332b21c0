"""Which of my objects is this, if any?"""

import importlib

from visrec.core.classifier import Classifier
from visrec.core.model_file import load_model
from visrec.core.model_file import save_model as save_models
from visrec.data.files import Source
from visrec.objects.classic import describe_classic, fit_classic, match_classic
from visrec.objects.default import fit

__all__ = ["describe_classic", "fit", "fit_classic", "load_models", "match_classic", "save_models"]


def load_models(path: Source, name: str | None = None) -> Classifier:
    """Open an object, scene or face model that `save_models` wrote, from its path or bytes."""
    for lab in ("visrec.scenes", "visrec.faces"):
        importlib.import_module(lab)  # makes its kinds of model known to the file reader
    return load_model(path, name)
