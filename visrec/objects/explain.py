"""Why a method matched: a picture's bins, those it shares, and where they lie."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.ndimage import gaussian_filter

from visrec.core.classifier import Classifier
from visrec.core.histograms import SPACES, ColorBins, counted_colors
from visrec.core.matchers import GaussianDensities, NearestView, cosine
from visrec.core.ridge import Ridge
from visrec.data.arrays import Colors, Floats, Image, Mask, as_rgb
from visrec.objects.classic import CrossBin, closest_view, color_bins_of, spread_to_neighbors
from visrec.objects.examples import Examples
from visrec.objects.refined import COLOR_BINS, PAIR_BINS, PAIR_GAP, Look, look_at, opponent_bins


def bin_centers(bins: ColorBins) -> Floats:
    """The middle of each bin on the space's own axes, (size, axes)."""
    middles = [
        [(below + above) / 2 for below, above in pairwise([low, *edges, high])]
        for edges, (low, high) in zip(bins.edges, SPACES[bins.space].ranges, strict=True)
    ]
    return np.stack(np.meshgrid(*middles, indexing="ij"), axis=-1).reshape(bins.size, -1)


def bin_colors(bins: ColorBins, colors: Colors) -> Colors:
    """The mean of the colors (N, 3) that fall in each bin, (size, 3); gray where none does."""
    positions = bins.of_pixels(colors[None])[0]
    counts = np.bincount(positions, minlength=bins.size)[:, None]
    sums = np.stack([np.bincount(positions, channel, bins.size) for channel in colors.T], axis=1)
    return np.where(counts > 0, sums / np.maximum(counts, 1), 128).round().astype(np.uint8)


def quantize(bins: ColorBins, image: Image, mask: Mask | None = None) -> Image:
    """The picture as the histogram sees it: every pixel that counts takes its bin's color."""
    quantized = bin_colors(bins, counted_colors(image, mask)).take(bins.of_pixels(image), axis=0)
    return quantized if mask is None else np.where(mask[..., None], quantized, as_rgb(image))


@dataclass(frozen=True, eq=False)
class HistogramPair:
    """A picture's color histogram beside that of the model it is closest to. Each adds up to 1."""

    bins: ColorBins
    label: str
    picture: Floats
    model: Floats

    @property
    def shared(self) -> Floats:
        """The part of each bin that both have; its sum is the intersection."""
        return np.minimum(self.picture, self.model)


def compare(classifier: Classifier, image: Image, mask: Mask | None = None) -> HistogramPair:
    """The histograms behind a classic model's closest match."""
    return compare_each(classifier, classifier.features([image], [mask]))[0]


def compare_each(classifier: Classifier, features: Floats) -> list[HistogramPair]:
    """`compare`, for each row of features (N, D)."""
    bins, matcher, pairs = color_bins_of(classifier.describer), classifier.matcher, []
    closest = matcher(features).argmax(axis=1)
    if isinstance(matcher, CrossBin):
        matcher, features = matcher.blurred, spread_to_neighbors(features, bins)
    for row, best in zip(features, closest, strict=True):
        if isinstance(matcher, GaussianDensities):
            stored = matcher.means[best]
        else:
            assert isinstance(matcher, NearestView)
            stored = closest_view(row, matcher.views[matcher.targets == best], matcher.measure)
        picture, model = (each[: bins.size] / each[: bins.size].sum() for each in (row, stored))
        pairs.append(HistogramPair(bins, classifier.classes[best], picture, model))
    return pairs


def most_alike(pairs: list[HistogramPair], examples: Examples) -> list[int]:
    """For each pair, the training picture of its class that is most like the model's histogram."""
    positions = []
    for pair in pairs:
        target = examples.classes.index(pair.label)
        members = np.flatnonzero(examples.is_real & (examples.targets == target))
        views = examples.features[members, : pair.bins.size]
        positions.append(int(members[cosine(pair.model[None], views).argmax()]))
    return positions


def back_project(comparison: HistogramPair, image: Image, mask: Mask | None = None) -> Floats:
    """For each pixel, how well the model accounts for its color: (H, W), 0 to 1."""
    ratio = np.minimum(comparison.model / np.maximum(comparison.picture, 1e-12), 1)
    support = ratio[comparison.bins.of_pixels(image)]
    smooth = gaussian_filter(support, max(support.shape) / 200)
    return smooth if mask is None else smooth * mask


def borders_of_colors(look: Look) -> Floats:
    """How much each pixel counts toward pairs of two different colors: (H, W), 0 to 1."""
    codes = opponent_bins(look, PAIR_BINS)
    differs = [codes != np.roll(codes, PAIR_GAP, axis) for axis in (0, 1)]
    return np.mean(differs, axis=0) * np.sqrt(look.weights)


def color_evidence(model: Classifier, image: Image, mask: Mask | None) -> tuple[str, Floats]:
    """A refined model's closest class, and its weight for each pixel's color: (H, W), -1 to 1."""
    assert isinstance(model.matcher, Ridge)
    look, best = look_at(image, mask), int(model.scores([image], [mask]).argmax())
    weights = model.matcher.weights[best][opponent_bins(look, COLOR_BINS)] * (look.weights > 0)
    return model.classes[best], weights / (np.abs(weights).max() + 1e-12)
