"""Objects by color histogram (Swain and Ballard 1991), with the usual course options."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.ndimage import gaussian_filter

from visrec.core.classifier import (
    Classifier,
    Images,
    Masks,
    Matcher,
    describe_each,
    index_labels,
    pair_with_masks,
)
from visrec.core.histograms import ColorBins, counted_colors, equal_share_bins, even_bins
from visrec.core.matchers import NearestView, fit_gaussians
from visrec.core.reject import reject_threshold
from visrec.core.targets import Targets, class_means
from visrec.core.texture import orientation_histograms, pattern_histograms
from visrec.data.arguments import check_choice
from visrec.data.arrays import Floats, Image, Mask, Progress, as_gray
from visrec.errors import InputError
from visrec.objects.appearance import working_size
from visrec.objects.examples import Examples, describe_examples, known_and_unknown_scores

EDGES = ("even", "equal-share")
MODELS = ("all views", "average", "one view", "gaussian")
MEASURES = ("intersection", "euclidean", "chi-square", "cross-bin")

MAX_NUMBERS = 50_000_000
"""Pictures times bins."""

_MOST_VIEWS = 100
_COLORS_FOR_EDGES = 200_000


@dataclass(frozen=True)
class ColorHistogram:
    """A joint color histogram, then optional histograms of texture and shape. All add up to 1."""

    bins: ColorBins
    texture: bool = False
    """Local binary patterns."""
    shape: bool = False
    """Edge directions in each quarter of the picture."""

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        parts = [self.bins.histogram(image, mask)]
        if self.texture or self.shape:
            small, small_mask = working_size(image, mask)
            gray = as_gray(small)
            if self.texture:
                parts.append(_shares(pattern_histograms(gray, margin=2, weights=small_mask)))
            if self.shape:
                parts.append(_shares(orientation_histograms(gray, (2, 2), weights=small_mask)))
        return np.concatenate(parts) / len(parts)


def _shares(counts: Floats) -> Floats:
    padded = counts.ravel() + 1e-9  # a blank picture has no edges at all
    return padded / padded.sum()


def spread_to_neighbors(features: Floats, bins: ColorBins) -> Floats:
    """Blur the color part of each row (N, D) by about a bin. Hue wraps around."""
    cubes = features[:, : bins.size].reshape(-1, *bins.shape)
    ends = ["wrap" if bins.space == "HSV" else "reflect"] + ["reflect"] * (len(bins.shape) - 1)
    blurred = gaussian_filter(cubes, 0.7, mode=ends, axes=range(1, cubes.ndim))
    return np.hstack([blurred.reshape(len(features), -1), features[:, bins.size :]])


@dataclass(frozen=True, eq=False)
class CrossBin:
    """The quadratic-form distance √((q - v)ᵀA(q - v)), where A says how alike two bins are.

    Hafner et al. 1995. With a Gaussian A it is the Euclidean distance between blurred histograms.
    """

    bins: ColorBins
    blurred: NearestView

    def __call__(self, features: Floats) -> Floats:
        return self.blurred(spread_to_neighbors(features, self.bins))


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

    `space` is "RGB", "HSV", "Lab" or "rg"; `bins` one count, or one for each axis; `edges` a name
    in EDGES.
    """
    check_choice(edges, "edges", EDGES)
    index_labels(images, labels)
    color_bins = even_bins(space, bins)
    if len(images) * color_bins.size > MAX_NUMBERS:
        raise InputError(
            f"{color_bins.size:,} bins are too many for {len(images):,} pictures. "
            f"Use at most {MAX_NUMBERS // len(images):,} in all."
        )
    if edges == "equal-share":
        color_bins = equal_share_bins(space, bins, _training_colors(images, masks))
    describer = ColorHistogram(color_bins, bool(texture), bool(shape))
    return describe_examples(
        describer, images, labels, masks, _MOST_VIEWS, progress, only_to_calibrate=True
    )


def match_classic(
    examples: Examples, measure: str = "intersection", model: str = "all views"
) -> Classifier:
    """The quick half of `fit_classic`: a model of each object, and the reject threshold."""
    check_choice(measure, "measure", MEASURES)
    check_choice(model, "model", MODELS)

    def fit_matcher(views: Floats, targets: Targets) -> Matcher:
        if model == "gaussian":
            return fit_gaussians(views, targets)
        if model == "average":
            views, targets = class_means(views, targets), np.unique(targets)
        elif model == "one view":
            targets, first = np.unique(targets, return_index=True)
            views = views[first]
        if measure == "cross-bin":
            bins = color_bins_of(examples.describer)
            return CrossBin(
                bins, NearestView(spread_to_neighbors(views, bins), targets, "euclidean")
            )
        return NearestView(views, targets, measure)

    known, unknown = known_and_unknown_scores(
        examples.for_calibration(), fit_matcher, real_only=True
    )
    matcher = fit_matcher(examples.features[examples.is_real], examples.targets[examples.is_real])
    if known.max() <= unknown.min():  # as with flat colors, whose views fall into other bins
        threshold = (unknown.min() + matcher(examples.features[:1]).max()) / 2
    else:
        # Reject at least four unknown objects in five, unless that would cost most of the known.
        threshold = reject_threshold(known, unknown, reject=0.8, keep=0.25, balance=True)
    return Classifier(examples.classes, examples.describer, matcher, float(threshold))


def fit_classic(
    images: Images,
    labels: Sequence[str],
    masks: Masks = None,
    *,
    measure: str = "intersection",
    model: str = "all views",
    **options: Any,
) -> Classifier:
    """The textbook recognizer: by default RGB 8 x 8 x 8, intersection, all views.

    `measure` and `model` are names in MEASURES and MODELS. "one view" keeps each class's first
    picture; "gaussian" scores by density and needs no measure. The `options` are those of
    `describe_classic`: space, bins, edges, texture, shape and progress.
    """
    return match_classic(describe_classic(images, labels, masks, **options), measure, model)


def color_bins_of(describer: object) -> ColorBins:
    """The bins of a classic describer."""
    if not isinstance(describer, ColorHistogram):
        raise InputError("Expected a classic model, from `fit_classic` or `describe_classic`.")
    return describer.bins


def _training_colors(images: Images, masks: Masks) -> Image:
    """Equally many colors from each picture, (N, 3)."""
    pairs = pair_with_masks(images, masks)
    each = max(_COLORS_FOR_EDGES // len(pairs), 1)

    def sample(index: int) -> Floats:
        colors = counted_colors(*pairs[index])
        chosen = np.random.default_rng(0).integers(len(colors), size=each)
        return colors[chosen].ravel().astype(float)

    return describe_each(sample, len(pairs)).reshape(-1, 3).astype(np.uint8)
