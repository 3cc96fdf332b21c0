"""The one way to show an answer: the picture asked about, beside each method's ranked classes."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from visrec.core.classifier import Classifier
from visrec.data import exports
from visrec.data.arrays import Floats, Image, shrink
from visrec.data.collection.items import Collection, Item
from visrec.plots import style
from visrec.plots.gallery import Tile, gallery
from visrec.plots.layers import Layer
from visrec.plots.ranking import Unit, ranking
from visrec.ui.kit import rungs, show, together, viewer
from visrec.ui.kit.text import plain
from visrec.ui.server.cache import cached

_THUMBNAIL_SIDE = 140
_CARDS = 8
_ADVICE = (
    "If it is that, add a training photo from this side and in this light, or fill more of the "
    "picture with it."
)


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
    unmodeled = "" if item.label in classes else ", which has no model"
    st.markdown(
        f"**{side} picture:** {plain(item.label)}{unmodeled}" if item.label else "**Photo**"
    )
    if isinstance(picture, dict):
        viewer.view(picture, key="asked-about", alt="The picture asked about")
        st.caption(plain(file_name(item)), text_alignment="center")
    else:
        show.picture(picture, file_name(item))


def answer(
    title: str,
    model: Classifier,
    scores: Floats,
    actual: str,
    pictures: Mapping[str, str],
    *,
    unit: Unit = "score",
    reject: bool = True,
    algorithm: str = "",
    is_best: bool = False,
    advice: str = _ADVICE,
) -> None:
    """A method's verdict on `scores` (classes,), over its ranking. `actual` is "" for a photo."""
    (match,) = model.matches(scores[None])
    is_named = match.accepted or not reject
    verdict = plain(match.label) if is_named else "*unknown*"
    together.note_result(f"{title} says {match.label if is_named else 'unknown'}")
    if actual:
        is_right = match.label == actual if is_named else actual not in model.classes
        verdict += f" {badge(is_right)}"
    rungs.heading(title, algorithm, verdict, is_answer=is_best and not actual)
    color = style.RUNGS.get(title, style.REFINED)
    threshold = model.threshold if reject else None
    st.html(ranking(model.classes, scores, threshold, pictures, color, unit))
    if is_named and not match.accepted:
        st.caption("But it is unlike any training picture.")
    if is_best and not is_named:
        st.caption(f"The closest is **{plain(match.label)}**, but not close enough. {advice}")


def badge(is_right: bool, wrong: str = "wrong") -> str:
    return ":blue-badge[✓ right]" if is_right else f":red-badge[✗ {wrong}]"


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
