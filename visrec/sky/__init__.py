"""Find the sky after seeing some labeled: by visual words (the textbook) or by context."""

from visrec.sky.context import SkyModel, Survey, fit, survey
from visrec.sky.labels import read_labels
from visrec.sky.words import Words, fit_words

__all__ = ["SkyModel", "Survey", "Words", "fit", "fit_words", "read_labels", "survey"]
