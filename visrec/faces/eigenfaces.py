"""Eigenfaces (Turk and Pentland 1991): the principal components of a set of faces."""

from dataclasses import dataclass, replace

import numpy as np

from visrec.core.classifier import Images, count_images
from visrec.core.pca import PCA, fit_pca, truncation_errors
from visrec.data.arguments import as_whole
from visrec.data.arrays import Floats, Image, Mask, as_gray, fitted_shape, resize
from visrec.data.display import pictures_html
from visrec.errors import InputError
from visrec.faces.matrices import LUMA, as_face, as_matrix, shape_of_rows, with_rows_of

MAX_SIDE = 200
MAX_COMMON_SIDE = 512  # faces that all have one size are used as they are, as in the textbook
MAX_PIXELS = 25_000_000  # in all the training faces together
MAX_RANK = 10_000

Shape = tuple[int, int]
"""Height and width."""


@dataclass(frozen=True, eq=False)
class Eigenfaces:
    """Face space. A face is a row of D = height × width gray levels from 0 to 255."""

    shape: Shape
    pca: PCA
    contrast: float  # the standard deviation of a training face's gray levels, on average

    def __post_init__(self) -> None:
        if min(self.shape) < 1 or self.mean.shape != (self.shape[0] * self.shape[1],):
            raise InputError("Expected a mean face with one value for each pixel.")

    @property
    def mean(self) -> Floats:
        """The mean face, (D,)."""
        return self.pca.mean

    @property
    def components(self) -> Floats:
        """The eigenfaces, (r, D): the first rows of Vᵀ in X − mean = UΣVᵀ."""
        return self.pca.components

    @property
    def singular_values(self) -> Floats:
        """The diagonal of Σ, (r,), largest first."""
        return self.pca.singular_values

    @property
    def rank(self) -> int:
        """r, the number of eigenfaces."""
        return len(self.components)

    @property
    def mean_face(self) -> Floats:
        """The mean as a picture, (height, width)."""
        return self.mean.reshape(self.shape)

    def first(self, rank: int) -> "Eigenfaces":
        """The smaller face space of the first `rank` eigenfaces."""
        as_whole(rank, "The number of eigenfaces", 1, MAX_RANK)
        pca = PCA(self.mean, self.components[:rank], self.singular_values[:rank], self.pca.spectrum)
        return replace(self, pca=pca)

    def project(self, images: Images) -> Floats:
        """The coefficients of faces of any size or color, (N, r)."""
        return self.pca.project(face_rows(images, self.shape))

    def reconstruct(self, coefficients: Floats) -> Floats:
        """The pictures (..., height, width) that have these first coefficients (..., up to r)."""
        return self.pca.reconstruct(coefficients).reshape(*coefficients.shape[:-1], *self.shape)

    def approximation_errors(self) -> Floats:
        """The Frobenius error of the rank-k approximation of the training faces, for k = 1..r.

        It is the root of the sum of the squared singular values left out (Eckart and Young 1936).
        """
        return truncation_errors(self.pca.spectrum)[1 : self.rank + 1]

    def variance_explained(self) -> Floats:
        """The share of the training faces' variance in the first k eigenfaces, for k = 1..r."""
        return np.cumsum(self.singular_values**2) / self.pca.spectrum.sum()

    def reconstruction_errors(self, images: Images) -> Floats:
        """The root mean square error a pixel of any faces rebuilt from k = 1..r eigenfaces."""
        centered = face_rows(images, self.shape) - self.mean
        kept = np.cumsum(((centered @ self.components.T) ** 2).sum(axis=0))
        return np.sqrt((np.vdot(centered, centered) - kept).clip(0) / centered.size)

    def __call__(self, image: Image, mask: Mask | None = None) -> Floats:
        """One face's coefficients, which makes face space a Classifier's describer."""
        return self.project([image])[0]

    def _repr_html_(self) -> str:
        shown = self.components[:15].reshape(-1, *self.shape)
        caption = f"The mean face, then {len(shown)} of {self.rank} eigenfaces"
        return pictures_html(caption, self.mean_face, *shown)


def fit_eigenfaces(images: Images, rank: int, *, shape: Shape | None = None) -> Eigenfaces:
    """Fit face space: the mean face, and the directions in which faces differ most from it.

    Args:
        images: N cropped faces of any sizes, gray or RGB; or the matrix X, (N, D), with a face a
            row. Floats are used as they are, on any scale
        rank: r, the number of eigenfaces. N faces have at most N − 1, and a larger r gives them all
        shape: the (height, width) that faces are resized to, by default their `usual_shape`.
            For a matrix, the shape of its rows, which is needed to draw faces that are not square

    Returns: Eigenfaces, with `.mean` (D,), `.components` (r, D) and `.singular_values` (r,).

    >>> images = np.random.default_rng(0).integers(0, 256, (3, 8, 8), np.uint8)
    >>> space = fit_eigenfaces(images, rank=10)
    >>> space.components.shape
    (2, 64)
    >>> np.allclose(space.reconstruct(space.project(images)), images)
    True
    """
    as_whole(rank, "The number of eigenfaces", 1, MAX_RANK)
    shape = shape or usual_shape(images)
    rows = face_rows(images, shape)
    pca = fit_pca(rows, rank)
    if len(pca.components) == 0:
        raise InputError(
            "Eigenfaces describe how faces differ, so they need at least two pictures that are "
            "not identical. Add another picture."
        )
    contrast = float(rows[:: 1 + len(rows) // 100].std(axis=1).mean())  # of about 100 faces
    return Eigenfaces(shape, pca, contrast)


def usual_shape(images: Images) -> Shape:
    """The shape of the middle picture by area, reduced if the faces are very large or many."""
    if (X := as_matrix(images)) is not None:
        return shape_of_rows(X)
    count = count_images(images)
    if count == 0:
        raise InputError("There are no faces to learn from. Add some pictures.")
    shapes = sorted((as_face(image).shape[:2] for image in images), key=lambda s: s[0] * s[1])
    is_common = len(set(shapes)) == 1 and max(shapes[0]) <= MAX_COMMON_SIDE
    height, width = shapes[0] if is_common else fitted_shape(shapes[count // 2], MAX_SIDE)
    scale = min(1, (MAX_PIXELS / (count * height * width)) ** 0.5)
    return fitted_shape((height, width), int(max(height, width) * scale))


def gray_face(image: Image, shape: Shape) -> Image:
    """A picture of any size or color as gray levels of the given shape."""
    face = as_face(image)
    if face.ndim == 3:
        face = as_gray(face) if face.dtype == np.uint8 else face @ LUMA
    return resize(face, *shape)


def face_rows(images: Images, shape: Shape) -> Image:
    """The matrix X: a face a row, (N, height × width)."""
    if (X := as_matrix(images)) is not None:
        return with_rows_of(X, shape)
    size = count_images(images), shape[0] * shape[1]
    return np.reshape([gray_face(image, shape) for image in images], size)


def mean_face(images: Images, shape: Shape) -> Image:
    return face_rows(images, shape).mean(axis=0).round().astype(np.uint8).reshape(shape)
