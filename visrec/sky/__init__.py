"""Find the sky after seeing some labeled: by visual words (the textbook), context or a network."""

from visrec.sky.classic import Words, fit_words
from visrec.sky.labels import read_labels
from visrec.sky.pretrained import TokenSkyModel, TokenSurvey, fit_pretrained, survey_pretrained
from visrec.sky.refined.model import SkyModel, Survey, fit, survey

__all__ = [
    "SkyModel",
    "Survey",
    "TokenSkyModel",
    "TokenSurvey",
    "Words",
    "fit",
    "fit_pretrained",
    "fit_words",
    "read_labels",
    "survey",
    "survey_pretrained",
]
