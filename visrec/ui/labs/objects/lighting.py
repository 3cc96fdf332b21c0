"""The Lighting tab: which color spaces survive a change of light."""

from dataclasses import replace

from visrec.core import color
from visrec.core.histograms import SPACES
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.objects import experiments
from visrec.ui.kit import page, show
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.plots import lighting_figure
from visrec.ui.server.cache import cached

MAX_PICTURES = 30


def lighting(bench: work.Bench, query: work.Query) -> None:
    train, tried = bench.collection.train, _some_modeled(bench.collection)
    if not tried:
        raise InputError("There is nothing to test on. Give a class a second, different picture.")
    methods: dict[str, work.Method] = {"Default": None}
    for space in SPACES:
        methods[space] = replace(bench.classic, histograms=bench.classic.histograms.in_space(space))
    with page.step(
        "Which spaces survive?",
        f"The models were learned under the original light, and {len(tried)} test pictures are "
        "shown to them under another. A stop doubles the light. RGB and Lab move with brightness; "
        "HSV keeps it on one axis, which you can give a single bin; rg divides it out, and so "
        "cannot tell black from white. Try a colored light too, under Test conditions.",
        r"r = \frac{R}{R + G + B} \quad g = \frac{G}{R + G + B}",
        (color.relight, color.rgb_to_chromaticity),
    ):
        accuracies = {
            name: _accuracies(train, method, tried, query.warmth)
            for name, method in methods.items()
        }
        figure = show.drawn(lighting_figure, experiments.STOPS, accuracies, query.stops)
        show.chart(figure, key="object-light", alt="Accuracy of each color space against the light")


@cached("Choosing pictures")
def _some_modeled(collection: Collection) -> Collection:
    classes = set(collection.train.classes)
    items = collection.test.where(lambda item: item.label in classes).items
    return Collection(items[:: len(items) // MAX_PICTURES + 1])


@cached("Trying each light")
def _accuracies(
    train: Collection, method: work.Method, pictures: Collection, warmth: float
) -> tuple[float, ...]:
    return tuple(experiments.accuracy_by_light(work.fitted(train, method), pictures, warmth))
