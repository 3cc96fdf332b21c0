"""Objects by color histogram (Swain and Ballard 1991), with the usual course options.

Count a picture's colors, and compare that histogram with each object's model. A Classifier applies
the same measures to many pictures at once, through core/matchers.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.ndimage import gaussian_filter

from visrec.core.classifier import Classifier, Images, Masks, Matcher
from visrec.core.estimator import refittable
from visrec.core.histograms import ColorBins, counted_colors
from visrec.core.matchers import NearestView, fit_gaussians
from visrec.core.speed import map_pixels
from visrec.core.targets import Targets, class_means
from visrec.data.arguments import check_choice
from visrec.data.arrays import Floats, Image, Mask, Progress
from visrec.errors import InputError
from visrec.objects.examples import Examples, describe_examples
from visrec.objects.options import check_size, choose_bins, shape_histogram, texture_histogram
from visrec.objects.reject import classic_threshold

MODELS = ("all views", "average", "one view", "gaussian")
MEASURES = ("intersection", "euclidean", "chi-square", "cross-bin")


def color_histogram(image: Image, bins: ColorBins, mask: Mask | None = None) -> Floats:
    """The share of the pixels in each joint bin, (bins.size,), so that size does not matter."""
    bin_of_pixel = map_pixels(counted_colors(image, mask)[None], bins.of_colors).ravel()
    counts = np.bincount(bin_of_pixel, minlength=bins.size)
    return counts / counts.sum()


def intersection(picture: Floats, models: Floats) -> Floats:
    """The share of pixels that a histogram (D,) has in common with each model (M, D)."""
    return np.minimum(picture, models).sum(axis=1)


def euclidean(picture: Floats, models: Floats) -> Floats:
    """Minus the straight-line distance to each model, so that higher is closer."""
    return -np.sqrt(((picture - models) ** 2).sum(axis=1))


def chi_square(picture: Floats, models: Floats) -> Floats:
    """Minus the squared differences, each weighed against the size of its bin."""
    sizes = picture + models + 1e-30  # a bin may be empty in both
    return -((picture - models) ** 2 / sizes).sum(axis=1) / 2


def spread_to_neighbors(histograms: Floats, bins: ColorBins) -> Floats:
    """Blur the color part of each row (N, D) by about a bin. Hue wraps around."""
    cubes = histograms[:, : bins.size].reshape(-1, *bins.shape)
    ends = ["wrap" if bins.space == "HSV" else "reflect"] + ["reflect"] * (len(bins.shape) - 1)
    blurred = gaussian_filter(cubes, 0.7, mode=ends, axes=range(1, cubes.ndim))
    return np.hstack([blurred.reshape(len(histograms), -1), histograms[:, bins.size :]])


def closest_view(picture: Floats, views: Floats, measure: str) -> Floats:
    """The one of the views (M, D) that scores highest."""
    formulas = {"intersection": intersection, "euclidean": euclidean, "chi-square": chi_square}
    return views[formulas[measure](picture, views).argmax()]


@dataclass(frozen=True)
class ColorHistogram:
    """A joint color histogram, then optional histograms of texture and shape. All add up to 1."""

    bins: ColorBins
    texture: bool = False
    shape: bool = False

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        parts = [color_histogram(image, self.bins, mask), *self.extras(image, mask)]
        return np.concatenate(parts) / len(parts)

    def extras(self, image: Image, mask: Mask | None) -> list[Floats]:
        chosen = [texture_histogram] * self.texture + [shape_histogram] * self.shape
        return [histogram(image, mask) for histogram in chosen]


@dataclass(frozen=True, eq=False)
class CrossBin:
    """The quadratic-form distance √((q - v)ᵀA(q - v)), where A says how alike two bins are.

    Hafner et al. 1995. With a Gaussian A it is the Euclidean distance between blurred histograms.
    """

    bins: ColorBins
    blurred: NearestView

    def __call__(self, features: Floats) -> Floats:
        return self.blurred(spread_to_neighbors(features, self.bins))


def fit_models(
    views: Floats, targets: Targets, bins: ColorBins, measure: str, model: str
) -> Matcher:
    """A model of each object, from the histograms of its views."""
    if model == "gaussian":
        return fit_gaussians(views, targets)
    if model == "average":
        views, targets = class_means(views, targets), np.unique(targets)
    if model == "one view":
        targets, first = np.unique(targets, return_index=True)
        views = views[first]
    if measure == "cross-bin":
        return CrossBin(bins, NearestView(spread_to_neighbors(views, bins), targets, "euclidean"))
    return NearestView(views, targets, measure)


def describe_classic(
    images: Images,
    labels: Sequence[str],
    masks: Masks = None,
    *,
    space: str = "RGB",
    bins: int | Sequence[int] = 8,
    edges: str = "even",
    texture: bool = False,
    shape: bool = False,
    progress: Progress | None = None,
) -> Examples:
    """The slow half of `fit_classic`: the histogram of each training picture.

    Args:
        images, labels, masks: as for `fit_classic`
        space: "RGB", "HSV", "Lab" or "rg"
        bins: 1 to 32, as one count or one for each axis
        edges: "even", or "equal-share" for quantiles of the training pixels
        texture, shape: add local binary patterns, or edge directions in each quarter
        progress: told the share of the work that is done

    Returns: Examples, whose first N rows of `.features` are the histograms.
    """
    color_bins = choose_bins(images, masks, space, bins, edges)
    check_size(len(images), color_bins.size)
    describer = ColorHistogram(color_bins, bool(texture), bool(shape))
    return describe_examples(describer, images, labels, masks, progress, only_to_calibrate=True)


def match_classic(
    examples: Examples, *, measure: str = "intersection", model: str = "all views"
) -> Classifier:
    """The quick half of `fit_classic`: a model of each object, and the reject threshold.

    Args:
        examples: from `describe_classic`
        measure, model: as for `fit_classic`

    Returns: A Classifier.
    """
    check_choice(measure, "measure", MEASURES)
    check_choice(model, "model", MODELS)
    fit = partial(fit_models, bins=color_bins_of(examples.describer), measure=measure, model=model)
    matcher = fit(examples.features[examples.is_real], examples.targets[examples.is_real])
    threshold = classic_threshold(examples, fit, matcher)
    return Classifier(examples.classes, examples.describer, matcher, threshold)


@refittable
def fit_classic(
    images: Images,
    labels: Sequence[str],
    masks: Masks = None,
    *,
    measure: str = "intersection",
    model: str = "all views",
    examples: Examples | None = None,
    **options: Any,
) -> Classifier:
    """The textbook recognizer: by default RGB 8 x 8 x 8, intersection, all views.

    Args:
        images: N pictures of any sizes
        labels: N class names
        masks: for each picture, the pixels that count (H, W), or None for all
        measure: "intersection", "euclidean", "chi-square" or "cross-bin"
        model: "all views", "average", "one view" (the first) or "gaussian" (which needs no measure)
        examples: `describe_classic` of these pictures, to spare counting them again
        options: for `describe_classic`: space, bins, edges, texture, shape and progress

    Returns: A Classifier. Higher scores are closer, so distances are negated.

    >>> red, blue = [255, 0, 0], [0, 0, 255]
    >>> model = fit_classic([np.uint8([[red]]), np.uint8([[blue]])], ["mug", "pen"])
    >>> model.scores([np.uint8([[red, red, red, blue]])]).tolist()
    [[0.75, 0.25]]
    """
    examples = examples or describe_classic(images, labels, masks, **options)
    return match_classic(examples, measure=measure, model=model)


def color_bins_of(describer: object) -> ColorBins:
    if not isinstance(describer, ColorHistogram):
        raise InputError("Expected a classic model, from `fit_classic` or `describe_classic`.")
    return describer.bins
