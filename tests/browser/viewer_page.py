"""A page with every kind of layer, made from arrays that test_viewer.py knows."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from visrec.plots import layers, style
from visrec.ui.kit import ladder, page, settings, show, viewer
from visrec.ui.server.routes import ROUTES

random = np.random.default_rng(0)
LEVELS = random.integers(0, 12, (30, 41))
MASKS = random.random((4, 30, 41)) > 0.5
PHOTO = random.integers(0, 256, (30, 41, 3), np.uint8)
U, S, VT = np.linalg.svd(PHOTO.transpose(2, 0, 1).astype(float), full_matrices=False)
BASIS, WEIGHTS = random.normal(size=(3, 30, 41)), random.normal(0, 20, (11, 3))


def body():
    level = settings.slider("Level", 0, 10, 3, key="level")
    settings.slider("Opacity", 0.0, 1.0, 0.6, key="opacity", step=0.05)
    settings.steps("Mask", [2, 4, 8, 16], 8, key="mask")
    st.markdown(f"Python has {level}.")
    sums = layers.outer_sum(U.mT * S[..., None], VT, {"level": np.tri(30)[:11]})
    labels = np.arange(LEVELS.size).reshape(LEVELS.shape)
    words = {"level": LEVELS / 4, "word": np.where(LEVELS > 5, "<b>", "low")}
    views = {
        "tint": [layers.picture(PHOTO), layers.faded(layers.tint("level", LEVELS), "opacity")],
        "masks": [layers.masks("mask", MASKS)],
        "rank": [sums, layers.pointer("pixel", labels, start=(0, 0))],
        "sum": [layers.weighted_sum(np.full((30, 41), 128), BASIS, {"level": WEIGHTS})],
        "readout": [layers.readout("pixel", "{level:.2f} {word}", words)],
    }
    for cell, (key, each) in zip(show.row(5), views.items(), strict=True):
        with cell:
            viewer.view(*each, key=key)
    figure = style.figure([go.Scatter(x=[0], y=[0], name="dot")], height=120)
    show.chart(figure, key="dot", alt="", moves=[layers.moving_trace("level", 0, y=S[0, :11])])
    with page.step("Climb", controls=["level"]):
        ideas = [
            ladder.Idea(name, f"Why {name}", score)
            for name, score in zip("abc", (0.5, 0.4, 0.9), strict=True)
        ]
        ladder.ladder(ideas, layers.pictures(ladder.DIAL, MASKS[:3]), score="Accuracy")


app = st.App(lambda: page.run("viewer", body), routes=ROUTES)
