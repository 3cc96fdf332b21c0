"""The Evaluate and Download tabs of both topics."""

import numpy as np

from visrec import svd
from visrec.core.pca import principal_axes
from visrec.data import exports
from visrec.svd.compression import factor_channel
from visrec.ui.kit import show, viewer
from visrec.ui.kit.page import step
from visrec.ui.labs.svd import views, work
from visrec.ui.pickers.photos import Photo

COMPARED = (1, 5, 20, 50)  # ranks of the photo
TEST_FACTOR = 20  # fresh points for each training point


def evaluate_photo(photo: Photo) -> None:
    found = work.compress(photo)
    place = step(
        "The photo",
        "Red, green and blue are each a matrix of H × W numbers. Rank k stores k(H + W + 1) "
        "numbers for each. The error is the size of the difference, ‖M − Mₖ‖, as a share of ‖M‖.",
        source=(svd.compress, factor_channel, principal_axes),
    )
    ranks = sorted({min(k, found.max_rank) for k in COMPARED})
    with place:
        for cell, k in zip(show.row(len(COMPARED)), ranks, strict=False):
            with cell:
                show.picture(work.picture(photo, k), views.caption(found, k))


def evaluate_matrix(text: str) -> None:
    explanation = (
        "The error ‖M − Mₖ‖ is the root of the sum of all squared differences, called the "
        "Frobenius norm. There is a bar for each k, from 0 up to the matrix's rank, where it is 0."
    )
    with step("The matrix", explanation, controls=("svd-k",)):
        viewer.view(views.matrix_errors(text), key="matrix-errors")


def evaluate_lda(clouds: work.Clouds, found: svd.TwoClasses) -> None:
    (n_0, n_1), spread, correlation = clouds
    sizes = TEST_FACTOR * n_0, TEST_FACTOR * n_1
    points, labels = svd.draw_classes(sizes, spread, correlation, seed=1)
    text = (
        f"The share of {len(points):,} new points, drawn like the first, that each rule gets right."
    )
    place = step("Accuracy", text, controls=("lda-rho", "lda-size-1"))
    rules = {
        "LDA": found.fisher,
        "Least squares": found.least_squares,
        "PCA, cut between the means": found.pca,
    }
    with place:
        for cell, (name, rule) in zip(show.row(3), rules.items(), strict=True):
            cell.metric(name, f"{rule.accuracy(points, labels):.1%}", border=True)


def download_photo(photo: Photo, k: int) -> None:
    found = work.compress(photo)
    k = min(k, found.max_rank)
    show.download(
        f"The photo at rank {k} (PNG, {found.shape[1]} × {found.shape[0]})",
        lambda: exports.png(found.approximation(k)),
        f"{photo.stem}-rank-{k}.png",
    )
    figures = zip(range(found.max_rank + 1), found.errors, found.storage, strict=True)
    rows = [("k", "error", "storage"), *figures]
    show.download("Error and storage at each rank (CSV)", lambda: exports.csv_table(rows), "k.csv")


def download_matrix(text: str, k: int) -> None:
    found = work.decompose(text)
    tables = {
        "M": found.matrix,
        "U": found.u,
        "Sigma": np.diag(found.singular_values),
        "V": found.v,
        f"M-rank-{min(k, found.rank)}": found.approximation(k),
    }
    for name, eigen in {"MtM": found.right, "MMt": found.left}.items():
        tables[name] = eigen.matrix
        tables[f"{name}-eigenvalues"] = eigen.values[None]
        tables[f"{name}-eigenvectors"] = eigen.vectors
    files = [
        (f"{name}.csv", exports.csv_table(table.tolist(), bom=False))
        for name, table in tables.items()
    ]
    show.download("Every matrix (zip of CSV files)", lambda: files, "svd.zip")


def download_lda(found: svd.TwoClasses) -> None:
    rows = [("x1", "x2", "class"), *zip(*found.points.T, found.labels, strict=True)]
    show.download("The points (CSV)", lambda: exports.csv_table(rows), "two-classes.csv")
