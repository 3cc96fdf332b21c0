"""The classic method's settings."""

import streamlit as st

from visrec.core.histograms import SPACES
from visrec.objects.classic import MEASURES, MODELS
from visrec.objects.options import EDGES
from visrec.objects.recount import BIN_COUNTS
from visrec.ui.kit import settings
from visrec.ui.labs.objects.work import NUMBERS_AHEAD, HistogramSettings

_SAME = "as the slider"
_HELP = {
    "bins": "The classic method cuts each axis of the color space into this many parts. "
    "For a large set, 32 is only under More classic settings.",
    "space": "RGB is red, green and blue. HSV is hue, saturation and value. Lab is lightness and "
    "two axes of tint. rg is the shares of red and green in R + G + B.",
    "edges": "Equal-share edges put as many training pixels in each part of an axis.",
    "model": "What is kept of a class: every training picture's histogram, their average, the "
    "first one, or a mean and a variance for each bin.",
    "texture": "Also count which of each pixel's neighbors are brighter (local binary patterns).",
    "shape": "Also count the directions of the edges in each quarter of the picture.",
}


def bins_slider(pictures: int) -> int:
    """For this many training pictures, the finest bins may be too slow for a slider."""
    counts = BIN_COUNTS if pictures * BIN_COUNTS[-1] ** 3 <= NUMBERS_AHEAD else BIN_COUNTS[:-1]
    return settings.steps("Bins per color axis", counts, 8, key="bins", help=_HELP["bins"])


def classic_settings(count: int) -> tuple[HistogramSettings, str, str]:
    """The histograms, the measure and the model: the space in view, the rest one click away."""
    space = settings.choice("Color space", list(SPACES), key="color-space", help=_HELP["space"])
    with st.popover("More classic settings", icon=":material/tune:", width="stretch"):
        left, right = st.container(width=520).columns(2, gap="medium")
        with left:
            chosen = [
                settings.menu(f"Bins of {axis}", [_SAME, *BIN_COUNTS], key=f"bins-{number}")
                for number, axis in enumerate(SPACES[space].axes, 1)
            ]
            edges = settings.choice("Bin edges", EDGES, key="edges", help=_HELP["edges"])
        with right:
            model = settings.menu(
                "Model of an object", MODELS, key="object-model", help=_HELP["model"]
            )
            measure = settings.menu(
                "How to compare histograms", MEASURES, key="measure", disabled=model == "gaussian"
            )
            texture = settings.toggle("Add texture", key="texture", help=_HELP["texture"])
            shape = settings.toggle("Add shape", key="shape", help=_HELP["shape"])
    own = tuple(each if isinstance(each, int) else None for each in chosen)
    return HistogramSettings(space, count, own, edges, texture, shape), measure, model
