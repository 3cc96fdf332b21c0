"""The classic method's settings."""

import streamlit as st

from visrec.core.histograms import MAX_BINS, SPACES
from visrec.objects.classic import MEASURES, MODELS
from visrec.objects.options import EDGES
from visrec.ui.kit import settings
from visrec.ui.labs.objects.work import HistogramSettings


def classic_settings() -> tuple[HistogramSettings, str, str]:
    """The histograms, the measure and the model: the space in view, the rest one click away."""
    space = settings.choice("Color space (classic)", list(SPACES), key="color-space")
    axes = SPACES[space].axes
    with st.popover("More classic settings", icon=":material/tune:", width="stretch"):
        left, right = st.container(width=520).columns(2, gap="medium")
        with left:
            bins = tuple(
                settings.slider(f"Bins of {axis}", 1, MAX_BINS, 8, key=f"bins-{number}")
                for number, axis in enumerate(axes, 1)
            )
            edges = settings.choice("Bin edges", EDGES, key="edges")
        with right:
            model = settings.menu("Model of an object", MODELS, key="object-model")
            is_density = model == "gaussian"
            measure = settings.menu("Measure", MEASURES, key="measure", disabled=is_density)
            texture = settings.toggle("Add texture", key="texture", help="Local binary patterns")
            shape = settings.toggle("Add shape", key="shape", help="Edge directions by quarter")
    return HistogramSettings(space, bins, edges, texture, shape), measure, model
