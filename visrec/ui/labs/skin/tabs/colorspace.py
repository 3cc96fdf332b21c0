"""The Colorspace tab: the classic model as a cylinder among the colors."""

import streamlit as st

from visrec.ui.kit import settings, show
from visrec.ui.labs.skin import plots
from visrec.ui.labs.skin.work import Training
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

VIEW_TEXTS = {
    "RGB": "Each color sits at its red, green and blue. Skin forms a long, thin cloud.",
    "Centered": "The same cloud, moved so that the mean skin color is the origin.",
    "PCA": "Turned by T, the cloud lies along p₁. Only p₂ and p₃ decide what is skin.",
}


def colorspace(training: Training, photo: Photo, threshold: int) -> None:
    side, plot = st.columns([1, 2], gap="medium")
    with side:
        view = settings.choice("View", list(plots.VIEWS), key="view")
        st.markdown(VIEW_TEXTS[view])
        st.markdown(
            "Diamonds are training colors and dots are this photo's. The classic model calls "
            f"everything inside the cylinder skin; its radius is the threshold, {threshold}."
        )
        st.caption("Drag to turn. Click a name in the legend to hide it.")
    with plot:
        figure = _figure(training, photo, view, threshold)
        show.chart(figure, key="colorspace", alt="Skin colors lie in a thin cylinder in RGB")


@cached("Drawing the colorspace")
def _figure(training: Training, photo: Photo, view: str, threshold: int) -> str:
    return plots.colorspace_figure(
        training.space, training.colors, photo.pixels, view, threshold
    ).to_json()
