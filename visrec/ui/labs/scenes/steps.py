"""The Steps tab: from pixels to the nearest picture, for the picture in view."""

from functools import partial

import numpy as np
import streamlit as st

from visrec import scenes
from visrec.core import blend
from visrec.core.ridge import fit_ridge
from visrec.data.collection.items import Collection
from visrec.plots import layers
from visrec.scenes import BIN_COUNTS, explain, ladder, refined
from visrec.scenes.classic import as_shares, channel_histograms, distances
from visrec.scenes.pretrained import SceneTokens
from visrec.scenes.sweep import rebinned
from visrec.ui.kit import answers, page, show, verdicts, viewer
from visrec.ui.kit.paging import linked_page
from visrec.ui.kit.training import chosen_set
from visrec.ui.labs.network.steps import TokenPictures, network_steps, token_pictures
from visrec.ui.labs.scenes import drawings, work
from visrec.ui.labs.scenes.plots import bins_figure
from visrec.ui.labs.scenes.result import classic_score
from visrec.ui.server.cache import cached, report_progress

WHYS = {
    "Color histograms": "The classic method, with 8 bins. To it, the picture looks like this.",
    "Three bands": "Count whole colors in the top, middle and bottom apart: blue above is sky.",
    "Textures": "Count which of a pixel's neighbors are brighter. Each such pattern has a color.",
    "Edge directions": "Walls have upright edges, horizons level ones. Each direction has a hue.",
    "Patches": "Also count what small patches look like. Here are some of them.",
    "Ridge regression": "Learn which numbers matter, from all the training pictures at once.",
}


def steps(collection: Collection, query: Collection, bins: int) -> None:
    with page.step(
        "The problem",
        "We have a few training pictures of each kind of place. Which kind is a new picture? The "
        "textbook's idea is that places of one kind have similar colors.",
        controls=("picture",),
    ):
        left, right = st.columns([1, 2], vertical_alignment="center")
        with left:
            show.picture(query.images[0], alt="The new picture")
        right.html(answers.class_cards(collection.train, 200))
    _counting(query, bins)
    _matching(collection, query, bins)
    _failure_and_ladder(collection, query)


def _counting(query: Collection, bins: int) -> None:
    (item,), (picture, sentence, table) = query.items, drawings.counted(query)
    with page.step(
        "1. Sort the values into bins",
        "A pixel has a red, a green and a blue value, each from 0 to 255. Cut that range into "
        "equal bins. On the right, each value is moved to the middle of its bin.",
        r"\text{bin} = \lfloor \text{value} \cdot \text{bins} / 256 \rfloor",
        explain.bin_of_value,
        controls=("channel-bins",),
    ):
        left, right = show.row(2)
        with left:
            show.picture(item.image, alt="The picture")
        with right:
            viewer.view(picture, key="binned", alt="Each value in the middle of its bin")
        viewer.view(sentence, key="binned-count")

    with page.step(
        "2. Count each bin's pixels",
        "That gives a histogram for each channel, from dark on the left to bright on the right. "
        "**Point at a bar** to light up its pixels.",
        source=channel_histograms,
    ):
        pointable, (left, right) = drawings.pointable(query, bins), show.row(2, min_width=220)
        with left:
            viewer.view(*pointable.picture, key="bin-pixels", alt="The pixels of one bin")
            viewer.view(pointable.sentence, key="bin-count")
        with right:
            for name, bars in pointable.histograms.items():
                viewer.view(*bars, key=f"bin-bars-{name}", alt=f"The {name.lower()} histogram")

    with page.step(
        "3. Check the count",
        "Each of the N pixels falls in one bin of each histogram h, so it is counted exactly three "
        "times.",
        r"\sum h_R + \sum h_G + \sum h_B = 3N",
        scenes.count_pixels,
        controls=("channel-bins",),
    ):
        viewer.view(table, key="counts")
        height, width = item.image.shape[:2]
        if (width, height) != item.size:
            st.caption(
                f"Counted on a copy of {width:,} × {height:,} pixels. The file has "
                f"{item.size[0]:,} × {item.size[1]:,}."
            )


def _matching(collection: Collection, query: Collection, bins: int) -> None:
    train, test = collection.train, collection.test
    with page.step(
        "4. Find the nearest training picture",
        "Divide the counts by N, so that size does not matter. The new picture's numbers are p, "
        "and a training picture's are q. The one with the least distance d gives the answer.",
        r"d(p, q) = \sqrt{\textstyle\sum_i (p_i - q_i)^2}",
        (as_shares, distances, scenes.nearest_pictures),
        controls=("channel-bins", "picture"),
    ):
        viewer.view(drawings.nearest_pair(train, query), key="nearest")
        viewer.view(drawings.beside_nearest(train, query), key="nearest-histograms")
    if not test:
        return
    with page.step(
        "5. Test it",
        "Do the same for pictures that it did not train on. Each card has a test picture on the "
        "left, and its nearest training picture on the right.",
    ):
        place = st.container()
        shown = linked_page(test.items, 4, key="neighbors", belongs_to=chosen_set("scenes"))
        place.html(drawings.neighbor_cards(train, Collection(tuple(shown)), bins, 320))

    with page.step(
        "6. Choose the bins",
        "Too few bins tell nothing apart. With too many, similar colors no longer share a bin. "
        "Choosing the bins by this curve flatters the score, since it is measured on the test "
        "pictures.",
        source=rebinned,
        controls=("channel-bins",),
    ):
        accuracies = [right / len(test) for right in work.right_by_bins(train, test)]
        show.chart(
            show.drawn(bins_figure, accuracies, work.RefinedScenes(train).right(test) / len(test)),
            key="scene-bins",
            alt="Test accuracy for each number of bins",
            moves=[layers.moving_trace("channel-bins", 0, x=np.c_[BIN_COUNTS, BIN_COUNTS])],
        )
        classic_score(collection, "bins-score")


def _failure_and_ladder(collection: Collection, query: Collection) -> None:
    train, test = collection.train, collection.test
    with page.step(
        "Where it fails",
        "These two have the same histograms, so they get the same answer. A histogram forgets "
        "where the pixels are, but kinds of place differ more in layout and texture than in color.",
        controls=("picture",),
    ):
        st.html(drawings.same_numbers(query))
        if test:
            classic_score(collection, "failure-score")

    with page.step(
        "From Classic to Refined",
        "Each idea keeps more of the picture's structure. Switch them on in turn, and watch the "
        "test score. An idea can also make it worse, and with few pictures some of that is chance.",
        source=(refined.SceneLayout.__call__, refined.textures, refined.edges, fit_ridge),
    ):
        pictures = drawings.ideas(train, query)
        verdicts.tested_ladder(partial(_climb, train, test), len(test), WHYS, pictures)


@cached("Trying each idea")
def _climb(train: Collection, test: Collection) -> dict[str, int]:
    return ladder.climb(train, test, progress=report_progress)


def pretrained_steps(train: Collection, query: Collection) -> None:
    if not (method := work.PretrainedScenes(train)).is_ready_for(query):
        return
    method = method.fair_to(query.items[0])
    pictures, cards = _network_pictures(method, query)
    network_steps(pictures)
    share = scenes.network_share(method.model())
    with page.step(
        "Pretrained 4. Compare with the training pictures",
        "The mean of the tokens says what is there, and the refined method's features say where. "
        f"The network's share α is {share:.0%}. These pictures are the nearest by cosine, which is "
        "1 for equal features. Ridge regression gives the answer.",
        r"\alpha \cos_\text{network} + (1 - \alpha) \cos_\text{refined}",
        (SceneTokens.describe, blend.similarity, blend.choose_share, blend.fit_blend),
    ):
        st.html(cards)


@cached("Drawing")
def _network_pictures(
    method: work.PretrainedScenes, query: Collection
) -> tuple[TokenPictures, str]:
    tokens, features = work.seen_by_network(query)
    return token_pictures(query.images[0], tokens), method.nearest_cards(features)
