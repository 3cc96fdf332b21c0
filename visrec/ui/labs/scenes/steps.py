"""The Steps tab: from pixels to the nearest picture, for the picture in view."""

import streamlit as st

from visrec import scenes
from visrec.core import blend
from visrec.data.collection.items import Collection
from visrec.plots import sketch
from visrec.plots.gallery import Tile, gallery
from visrec.scenes.classic import as_shares, channel_histograms, distances
from visrec.scenes.pretrained import SceneTokens
from visrec.ui.kit import answers, page, show
from visrec.ui.kit.paging import linked_page
from visrec.ui.kit.training import chosen_set
from visrec.ui.labs.network.steps import TokenPictures, network_steps, token_pictures
from visrec.ui.labs.scenes import work
from visrec.ui.labs.scenes.plots import bins_figure
from visrec.ui.server.cache import cached


def steps(collection: Collection, query: Collection, bins: int) -> None:
    (item,) = query.items
    count = scenes.count_pixels(item.image, bins=bins, mask=item.mask)
    with page.step(
        "1. Count the pixels",
        f"A histogram for each channel gives {3 * bins} numbers. Where a pixel is does not matter.",
        r"\text{bin} = \lfloor \text{value} \cdot \text{bins} / 256 \rfloor",
        channel_histograms,
    ):
        by_channel = zip("RGB", count.counts.tolist(), strict=True)
        rows = ([channel, *(f"{n:,}" for n in row)] for channel, row in by_channel)
        st.html(sketch.table(["Bin", *map(str, range(bins))], rows))
        height, width = item.image.shape[:2]
        if (width, height) != item.size:
            st.caption(
                f"Counted on a copy of {width:,} × {height:,} pixels. The file has "
                f"{item.size[0]:,} × {item.size[1]:,}."
            )
    with page.step(
        "2. Check the count",
        "Each pixel falls in one bin of each histogram, so it is counted exactly three times.",
        r"\sum h_R + \sum h_G + \sum h_B = 3N",
        scenes.count_pixels,
    ):
        sums = " + ".join(f"{total:,}" for total in count.counts.sum(axis=1))
        if count.is_three_times:
            st.success(
                f"{sums} = {count.total:,} = 3 × {count.pixels:,} pixels", icon=":material/check:"
            )
        else:
            st.error(f"{sums} = {count.total:,}, which is not 3 × {count.pixels:,} pixels")
    with page.step(
        "3. Find the nearest",
        "Counts become shares of the pixels, so that size does not matter. Each test picture takes "
        "the class of the training picture whose numbers are nearest.",
        r"d(p, q) = \sqrt{\textstyle\sum_i (p_i - q_i)^2}",
        (as_shares, distances, scenes.nearest_pictures),
    ):
        place = st.container()
        shown = linked_page(
            (collection.test or query).items, 6, key="neighbors", belongs_to=chosen_set("scenes")
        )
        place.html(_neighbor_cards(collection.train, Collection(tuple(shown)), bins))
    if collection.test:
        with page.step(
            "4. Choose the bins",
            "Too few bins tell nothing apart. With too many, similar colors no longer share a bin. "
            "The refined method adds what no number of bins can give: texture, edges and layout.",
            source=scenes.accuracy_by_bins,
        ):
            refined = work.RefinedScenes(collection.train).evaluation(collection.test, reject=False)
            accuracies = work.accuracy_by_bins(collection.train, collection.test)
            figure = show.drawn(bins_figure, accuracies, refined.accuracy)
            show.chart(figure, key="scene-bins", alt="Test accuracy for each number of bins")
            st.caption(
                "This curve is measured on the test pictures, so choosing the bins by it flatters "
                "the figure. For a fair one, choose on pictures held out from the training set."
            )


def pretrained_steps(train: Collection, query: Collection) -> None:
    if not (method := work.PretrainedScenes(train)).is_ready_for(query):
        return
    pictures, cards = _network_pictures(method, query)
    network_steps(pictures)
    share = scenes.network_share(method.model())
    with page.step(
        "Pretrained 4. Compare with the training pictures",
        "The mean of the tokens says what is there, and the refined method's features say where. "
        f"Leaving each training picture out in turn gave the network a share α of {share:.0%}. "
        "These pictures are the nearest: compare them with the nearest in color. The answer comes "
        "from ridge regression.",
        r"\cos = \alpha \cos_\text{network} + (1 - \alpha) \cos_\text{refined}",
        (SceneTokens.describe, blend.similarity, blend.choose_share, blend.fit_blend),
    ):
        st.html(cards)


@cached("Drawing")
def _network_pictures(
    method: work.PretrainedScenes, query: Collection
) -> tuple[TokenPictures, str]:
    tokens, features = work.seen_by_network(query)
    return token_pictures(query.images[0], tokens), method.nearest_cards(features)


@cached("Finding the nearest")
def _neighbor_cards(train: Collection, shown: Collection, bins: int) -> str:
    classic, cards = work.ClassicScenes(train, bins), []
    positions, gaps = scenes.nearest_pictures(classic.model(), classic.features(shown))
    for item, position, distance in zip(shown.items, positions, gaps, strict=True):
        nearest = train.items[position]
        mark = "" if not item.is_test else "✓ " if nearest.label == item.label else "✗ "
        found = Tile(nearest.image, f"{mark}{nearest.label}", f"distance {distance:.3f}")
        cards.append([Tile(item.image, item.label or "Photo", answers.file_name(item)), found])
    return gallery(cards)
