"""From the classic recognizer to the refined one, with one idea more at each stop.

0  Classic              the nearest face, by the eigenfaces of the pictures as they are
1  Align                the same, once each head is set straight by its landmarks
2  Inner face           the same, on the face from brows to chin
3  Edges and texture    histograms in place of eigenfaces, compared by their cosine
4  Learned similarity   the histograms projected onto learned directions: `faces.fit`
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from visrec.core.classifier import Classifier, Images
from visrec.data.arguments import as_whole
from visrec.data.arrays import Floats, Image, Mask, as_gray
from visrec.faces.classic import fit_classic
from visrec.faces.finder.refined.pyramid import Pyramid
from visrec.faces.refined.alignment import find_landmarks
from visrec.faces.refined.description import SIDE
from visrec.faces.refined.recognizer import fit
from visrec.faces.refined.similarity import FaceSteps

STOPS = "Classic", "Align", "Inner face", "Edges and texture", "Learned similarity"
CLASSIC, ALIGN, INNER, EDGES, LEARNED = range(len(STOPS))
RANK = 40


def seen_at(stop: int, image: Image, side: int = SIDE) -> Image:
    """The gray levels that a stop starts from: the picture, the aligned head or the inner face."""
    gray = as_gray(image)
    if stop == CLASSIC:
        return gray
    window = FaceSteps(inner=stop >= INNER).window(Pyramid(gray), find_landmarks(gray), side)
    return window.round().astype(np.uint8)


@dataclass(frozen=True, eq=False)
class CutOutFirst:
    """A describer that hands a classic model each face as a stop sees it."""

    stop: int
    classic: Classifier

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        return self.classic.features([seen_at(self.stop, image)])[0]


def fit_stop(stop: int, images: Images, labels: Sequence[str], rank: int = RANK) -> Classifier:
    """Learn to recognize faces with the first `stop` ideas switched on.

    Args:
        stop: from 0, which is `fit_classic`, to 4, which is `fit`. `STOPS` has their names
        images: N cropped faces, gray or RGB
        labels: a name for each
        rank: r, the number of eigenfaces at the stops that use them

    Returns: A Classifier. Those of stops 1 and 2 are for comparing, and cannot be saved.

    >>> from visrec import read_image
    >>> from visrec.data.bundled import SAMPLES
    >>> names = "s01/01", "s02/01", "s02/02"
    >>> ann, bob, bob_again = (read_image(SAMPLES / f"faces/{name}.png") for name in names)
    >>> fit_stop(ALIGN, [ann, bob], ["Ann", "Bob"]).classify([bob_again])[0].label
    'Bob'
    """
    as_whole(stop, "The stop", CLASSIC, LEARNED)
    if stop == CLASSIC:
        return fit_classic(images, labels, rank)
    if stop < EDGES:
        classic = fit_classic([seen_at(stop, image) for image in images], labels, rank)
        return replace(classic, describer=CutOutFirst(stop, classic))
    return fit(images, labels, learned=stop == LEARNED)
