"""Find the sky after seeing some labeled: by visual words (the textbook) or by context."""

from visrec.sky.classic import Words, fit_words
from visrec.sky.labels import read_labels
from visrec.sky.refined.model import SkyModel, Survey, fit, survey

__all__ = ["SkyModel", "Survey", "Words", "fit", "fit_words", "read_labels", "survey"]
