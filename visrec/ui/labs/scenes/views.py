"""The scenes lab's result and tabs. A `query` is a collection of the one picture to classify."""

import numpy as np
import streamlit as st

from visrec import scenes
from visrec.core.histograms import channel_histograms
from visrec.core.matchers import euclidean
from visrec.data import exports
from visrec.data.collection.items import Collection, Item
from visrec.plots import sketch
from visrec.plots.gallery import Tile, gallery
from visrec.plots.ranking import best_classes
from visrec.ui.kit import answers, page, show
from visrec.ui.kit.evaluation_panel import evaluation_downloads, evaluation_panel
from visrec.ui.kit.paging import one_page
from visrec.ui.labs.scenes import work
from visrec.ui.labs.scenes.plots import bins_figure, histograms
from visrec.ui.server.cache import cached


def result(collection: Collection, query: Collection, bins: int) -> None:
    """The picture, what each method calls it, and its histograms."""
    train, (item,) = collection.train, query.items
    picture, default, classic = answers.places()
    with picture:
        answers.question(item, _picture(query), train.classes)
    with default:
        (scores,), pictures = work.scores(train, None, query), answers.class_thumbnails(train)
        model = work.model(train, None)
        answers.answer("Default", model, scores, item.label, pictures, reject=False)
    with classic:
        (scores,), (pictures, numbers) = work.scores(train, bins, query), _drawn(train, bins, query)
        model = work.model(train, bins)
        answers.answer(
            "Classic", model, scores, item.label, pictures, unit="distance", reject=False
        )
    details = answers.details()
    details.html(numbers)
    if collection.test:
        tested = work.evaluations(train, bins, collection.test)
        details.markdown(
            f"Of {len(collection.test):,} test pictures, the default gets "
            f"**{tested['Default'].right:,}** right, the classic **{tested['Classic'].right:,}**."
        )


def steps(collection: Collection, query: Collection, bins: int) -> None:
    (item,) = query.items
    count = scenes.count_pixels(item.image, bins, item.mask)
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
        scenes.nearest_pictures,
    ):
        _neighbors(collection.train, collection.test or query, bins)
    if collection.test:
        with page.step(
            "4. Choose the bins",
            "Too few bins tell nothing apart. With too many, similar colors no longer share a bin. "
            "The default adds what no number of bins can give: texture, edges and layout.",
            source=scenes.accuracy_by_bins,
        ):
            default = work.evaluation(collection.train, None, collection.test).accuracy
            accuracies = work.accuracy_by_bins(collection.train, collection.test)
            figure = show.drawn(bins_figure, scenes.BIN_COUNTS, accuracies, default)
            show.chart(figure, key="scene-bins", alt="Test accuracy for each number of bins")


def evaluate(collection: Collection, bins: int) -> None:
    train = collection.train
    evaluation_panel(
        work.evaluations(train, bins, collection.test),
        work.exhibits(collection, bins),
        key="scenes",
        training=lambda: work.evaluations(train, bins, train),
    )


def downloads(collection: Collection, bins: int) -> None:
    def numbers() -> bytes:
        header = ["file", "class", "side", *(f"{c}{b}" for c in "RGB" for b in range(bins))]
        rows = []
        for item in collection.items:
            counts = scenes.count_pixels(item.image, bins, item.mask).counts
            rows.append([item.name, item.label, "test" if item.is_test else "train", *counts.flat])
        return exports.csv_table([header, *rows])

    show.download(f"Each picture's {3 * bins} numbers (CSV)", numbers, "scenes-histograms.csv")
    evaluations = work.evaluations(collection.train, bins, collection.test)
    title = f"Scenes: the default method, and the classic with {bins} bins a channel"
    evaluation_downloads(evaluations, work.exhibits(collection, bins), key="scenes", title=title)


def _neighbors(train: Collection, pictures: Collection, bins: int) -> None:
    place = st.container()
    shown = Collection(tuple(one_page(pictures.items, 6, key="neighbors")))
    place.html(_neighbor_cards(train, shown, bins))


@cached("Finding the nearest")
def _neighbor_cards(train: Collection, shown: Collection, bins: int) -> str:
    cards = []
    for item, (nearest, distance) in zip(shown.items, _nearest(train, bins, shown), strict=True):
        mark = "" if not item.is_test else "✓ " if nearest.label == item.label else "✗ "
        found = Tile(nearest.image, f"{mark}{nearest.label}", f"distance {distance:.3f}")
        cards.append([Tile(item.image, item.label or "Photo", answers.file_name(item)), found])
    return gallery(cards)


def _nearest(train: Collection, bins: int, pictures: Collection) -> list[tuple[Item, float]]:
    found = scenes.nearest_pictures(work.model(train, bins), work.histograms(pictures, bins))
    return [(train.items[index], distance) for index, distance in zip(*found, strict=True)]


@cached("Drawing")
def _picture(query: Collection) -> bytes:
    return show.encode(query.images[0])


@cached("Finding the nearest")
def _drawn(train: Collection, bins: int, query: Collection) -> tuple[dict[str, str], str]:
    """The nearest picture of each ranked class, and the histograms beside the very nearest's."""
    classes, (scores,) = work.model(train, bins).classes, work.scores(train, bins, query)
    own, views = work.histograms(query, bins), work.histograms(train, bins)
    closeness, labels = euclidean(own, views)[0], np.array(train.labels)
    nearest = {
        classes[k]: np.where(labels == classes[k], closeness, -np.inf).argmax()
        for k in best_classes(scores)
    }
    pictures = {name: answers.thumbnail(train.items[i].image) for name, i in nearest.items()}
    return pictures, histograms(own[0], views[next(iter(nearest.values()))])
