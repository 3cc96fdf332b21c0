"""Where an answer goes: the picture asked about, beside each method's ranked classes."""

from collections.abc import Sequence
from pathlib import PurePosixPath

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.data import exports
from visrec.data.arrays import Image, shrink
from visrec.data.collection.items import Collection, Item
from visrec.plots.gallery import Tile, gallery
from visrec.plots.layers import Layer
from visrec.ui.kit import rungs, show, viewer
from visrec.ui.kit.text import plain
from visrec.ui.server.cache import cached

_THUMBNAIL_SIDE = 140
_CARDS = 8


def places(count: int = 2) -> list[DeltaGenerator]:
    """Where the picture goes, and then each rung's answer."""
    picture, methods = st.columns([1, count], gap="medium")
    with methods:
        return [picture.container(gap="xsmall", key="asked-about"), *rungs.places(count)]


def details() -> DeltaGenerator:
    """A part of the result that comes after the controls on a phone, to keep them in reach."""
    return st.container(key="details")


def question(item: Item, picture: Image | bytes | Layer, classes: Sequence[str]) -> None:
    """The picture asked about, under its true class if it has one."""
    side = "Test" if item.is_test else "Training"
    unmodeled = "" if item.label in classes else ", which was never taught"
    st.markdown(
        f"**{side} picture:** {plain(item.label)}{unmodeled}" if item.label else "**Photo**"
    )
    if isinstance(picture, dict):
        viewer.view(picture, key="asked-about", alt="The picture asked about")
        st.caption(plain(file_name(item)), text_alignment="center")
    else:
        show.picture(picture, file_name(item))


def file_name(item: Item) -> str:
    return PurePosixPath(item.name).name


def thumbnail(image: Image) -> str:
    """A picture for a ranking, as a data URL."""
    return exports.data_url(exports.jpeg(shrink(image, _THUMBNAIL_SIDE), 80))


@cached("Drawing")
def class_thumbnails(train: Collection) -> dict[str, str]:
    """The first picture of each class."""
    first = {item.label: item.image for item in reversed(train.items)}
    return {label: thumbnail(image) for label, image in first.items()}


@cached("Drawing")
def class_cards(train: Collection, width: int) -> str:
    """HTML of a training picture of each of the first few classes."""
    first = {item.label: item.image for item in reversed(train.items)}
    return gallery(([Tile(first[name], name)] for name in train.classes[:_CARDS]), width)
