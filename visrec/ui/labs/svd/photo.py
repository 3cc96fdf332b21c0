"""The photo, compressed to the same rank as the matrix."""

import streamlit as st

from visrec import svd
from visrec.data import exports
from visrec.data.arrays import Image, shrink
from visrec.ui.kit import show
from visrec.ui.kit.page import step
from visrec.ui.labs.svd.plots import trade_off
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached, in_turn

SIDE = 640  # the photo is decomposed at this size
RANKS = (*range(13), 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300)  # the slider's stops
COMPARED = (1, 5, 20, 50)


@cached("Decomposing the photo")
def _compress(photo: Photo) -> svd.Compression:
    return in_turn(svd.compress, _pixels(photo))


@cached("Rebuilding the photo")
def _picture(photo: Photo, k: int | None) -> bytes:
    return show.encode(_pixels(photo) if k is None else _compress(photo).approximation(k))


def result(photo: Photo, k: int) -> None:
    found = _compress(photo)
    k = min(k, found.max_rank)
    pictures, right = st.columns([2, 1])
    with pictures:
        left, middle = show.row(2)
    with left:
        show.picture(_picture(photo, None), f"Three {found.shape[0]} × {found.shape[1]} matrices")
    with middle:
        show.picture(_picture(photo, k), _caption(found, k))
    with right:
        stops = sorted({min(rank, found.max_rank) for rank in RANKS})
        st.html(trade_off(found.errors, found.storage, stops, k))


def evaluate(photo: Photo) -> None:
    found = _compress(photo)
    place = step(
        "The photo",
        "Red, green and blue are each a matrix of H × W numbers. Rank k keeps k(H + W + 1) of "
        "them a channel. The error is ‖M − Mₖ‖ as a share of ‖M‖.",
        source=svd.compress,
    )
    ranks = sorted({min(k, found.max_rank) for k in COMPARED})
    with place:
        for cell, k in zip(show.row(len(COMPARED)), ranks, strict=False):
            with cell:
                show.picture(_picture(photo, k), _caption(found, k))


def downloads(photo: Photo, k: int) -> None:
    found = _compress(photo)
    k = min(k, found.max_rank)
    show.download(
        f"The photo at rank {k} (PNG, {found.shape[1]} × {found.shape[0]})",
        lambda: exports.png(found.approximation(k)),
        f"{photo.stem}-rank-{k}.png",
    )
    figures = zip(range(found.max_rank + 1), found.errors, found.storage, strict=True)
    rows = [("k", "error", "storage"), *figures]
    show.download("Error and storage at each rank (CSV)", lambda: exports.csv_table(rows), "k.csv")


def _pixels(photo: Photo) -> Image:
    return shrink(photo.pixels, SIDE)


def _caption(found: svd.Compression, k: int) -> str:
    return f"Rank {k}: error {found.errors[k]:.1%}, storage {found.storage[k]:.1%}"
