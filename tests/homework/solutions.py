"""Students' solutions, written without visrec: right ones, and ones that make a named mistake."""

import numpy as np
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import confusion_matrix

from visrec.skin.uci import non_skin_colors

eigh, eigvalsh, norm = np.linalg.eigh, np.linalg.eigvalsh, np.linalg.norm


def center(x):
    return x - x.mean(axis=0)


def gram(x):
    return x.T @ x


def axes(x):
    return np.linalg.svd(x.astype(float), full_matrices=False).Vh


def sigma(x):
    return np.linalg.svdvals(x.astype(float))


def all_rows(colors):
    return np.vstack([colors, non_skin_colors(19_419)])


def turned(photo, mean, T):
    return (photo - mean) @ T.T


def off_axis(*given):
    return norm(turned(*given)[..., 1:], axis=2)


def cube(colors):
    return np.histogramdd(colors.reshape(-1, 3), 8, [(0, 256)] * 3)[0]


def shares(counts):
    return counts / counts.sum()


def channels(image, limits=(0, 256)):
    return np.array([np.histogram(image[..., c], 8, limits)[0] for c in range(3)])


def overlaps(queries, models):
    return np.minimum(queries[:, None], models).sum(axis=2)


def to_words(photo, words, metric="euclidean"):
    return cdist(photo.reshape(-1, 3), words, metric)


def in_bytes(photo, words):
    return ((photo[:, :, None] - words.astype(np.uint8)) ** 2).sum(axis=3).argmin(axis=2)


def k_means(colors, k):
    return KMeans(k, random_state=3).fit(colors[::3]).cluster_centers_


def rank_1(M, scale=lambda s: s):
    U, s, Vt = np.linalg.svd(M)
    return scale(s[0]) * np.outer(U[:, 0], Vt[0])


def left_out(x, r):
    return norm(sigma(x)[r:])


RIGHT = [
    ("skin.colors", lambda table: [row[2::-1] for row in table if row[3] == 1]),
    ("skin.mean", lambda colors: colors.mean(axis=0, keepdims=True).round(1)),
    ("skin.A", lambda colors: center(colors.astype(np.float32))),
    ("skin.C", lambda colors: np.cov(colors.T) * (len(colors) - 1)),
    ("skin.eigenvalues", lambda colors: sigma(center(colors)) ** 2),
    ("skin.T", lambda colors: -axes(center(colors))),
    ("skin.T", lambda colors: eigh(np.cov(colors.T))[1].T[::-1].round(3) + 0j),
    ("skin.p", lambda photo, mean, T: turned(photo, mean, T * [[1], [-1], [1]])),
    ("skin.p", lambda photo, mean, T: T @ (photo.reshape(-1, 3) - mean).T),
    ("skin.distance", off_axis),
    ("skin.mask", lambda *given: np.uint8(255) * (off_axis(*given) <= 20)),
    ("objects.histogram", lambda image, mask: shares(cube(image[mask]))),
    ("objects.intersection", lambda query, models: overlaps(query[None], models)),
    ("objects.labels", lambda q, models, labels: list(labels[overlaps(q, models).argmax(axis=1)])),
    ("objects.confusion", lambda a, p, classes: confusion_matrix(a, p, labels=classes)),
    ("scenes.histogram", channels),
    ("scenes.histogram", lambda image: shares(channels(image)).ravel()),
    ("scenes.histogram", lambda image: (3 * shares(channels(image))).round(3)),
    ("scenes.distances", lambda query, training: cdist([query], training)[0]),
    ("scenes.labels", lambda q, training, labels: labels[cdist(q, training).argmin(axis=1)]),
    ("sky.colors", lambda photo, mask: photo[mask] * 1.0),
    ("sky.words", k_means),
    ("sky.words", lambda colors, k: k_means(colors, k).round()[::-1]),
    ("sky.words", lambda colors, k: kmeans2(colors * 1.0, k, 30, minit="points", rng=1)[0]),
    ("sky.nearest", lambda photo, words: to_words(photo, words).argmin(axis=1)),
    ("sky.mask", lambda photo, words: to_words(photo, words).argmin(axis=1) < 10),
    ("faces.X", lambda images: np.reshape(images, (len(images), -1)).astype(float)),
    ("faces.mean", lambda X: X.mean(axis=0).reshape(112, 92).round()),
    ("faces.centered", lambda X, X_test: X_test - X.mean(axis=0)),
    ("faces.eigenfaces", lambda X, r: axes(center(X))),
    ("faces.eigenfaces", lambda X, r: -axes(center(X))[:r].reshape(r, 112, 92)),
    ("faces.singular_values", lambda X, r: sigma(center(X))),
    ("faces.error", lambda X, r: round(left_out(center(X), r), 2)),
    ("faces.features", lambda X, X_test, r: PCA(r, svd_solver="full").fit(X).transform(X_test)),
    ("faces.labels", lambda F, labels, F_test: labels[cdist(F_test, F).argmin(axis=1)]),
    ("svd.MtM", gram),
    ("svd.MMt", lambda M: gram(M.T)),
    ("svd.eigenvalues", lambda M: eigvalsh(gram(M))[::-1]),
    ("svd.eigenvalues", lambda M: [214.67, 69.33]),
    ("svd.V", lambda M: axes(M).T.round(2)),
    ("svd.V", lambda M: -axes(M).T[:, :2]),
    ("svd.sigma", sigma),
    ("svd.sigma", lambda M: np.diag(sigma(M)).round(2)),
    ("svd.U", lambda M: np.linalg.svd(M).U),
    ("svd.U", lambda M: np.linalg.svd(M, full_matrices=False).U),
    ("svd.rank1", lambda M: rank_1(M).round(2)),
]


def _photo_mistakes(name, solve):
    return [
        (name, "BGR", lambda photo, mean, T: solve(photo[..., ::-1], mean, T)),
        (name, "not centered", lambda photo, mean, T: solve(photo, 0, T)),
        (name, "columns for rows", lambda photo, mean, T: solve(photo, mean, T.T)),
        (name, "own mean", lambda photo, _, T: solve(photo, photo.reshape(-1, 3).mean(0), T)),
        (name, "overflow", lambda photo, mean, T: solve(photo, mean.astype(np.uint8), T)),
    ]


def _word_mistakes(name, then):
    return [
        (name, "BGR", lambda photo, w: then(to_words(photo[..., ::-1], w).argmin(axis=1))),
        (name, "overflow", lambda photo, w: then(in_bytes(photo, w))),
        (name, "farthest", lambda photo, w: then(to_words(photo, w).argmax(axis=1))),
        (name, "absolute", lambda photo, w: then(to_words(photo, w, "cityblock").argmin(axis=1))),
    ]


WRONG = [
    ("skin.colors", "every row", lambda table: table[:, [2, 1, 0]]),
    ("skin.colors", "not skin", lambda table: table[table[:, 3] == 2][:, [2, 1, 0]]),
    ("skin.colors", "BGR", lambda table: table[table[:, 3] == 1, :3]),
    ("skin.mean", "BGR", lambda colors: colors[:, ::-1].mean(axis=0)),
    ("skin.mean", "0 to 1", lambda colors: (colors / 255).mean(axis=0)),
    ("skin.mean", "overflow", lambda colors: sum(colors) / len(colors)),
    ("skin.mean", "every row", lambda colors: all_rows(colors).mean(axis=0)),
    ("skin.mean", "columns for rows", lambda colors: colors.mean(axis=1)),
    ("skin.A", "not centered", lambda colors: colors * 1.0),
    ("skin.A", "overflow", lambda colors: colors - colors.mean(axis=0).astype(np.uint8)),
    ("skin.A", "columns for rows", lambda colors: center(colors).T),
    ("skin.C", "covariance", lambda colors: np.cov(colors.T)),
    ("skin.C", "covariance.*BGR", lambda colors: np.cov(colors.T[::-1], bias=True)),
    ("skin.C", "not centered", lambda colors: gram(colors * 1.0)),
    ("skin.C", "overflow", gram),
    ("skin.C", "overflow", lambda colors: gram(colors - colors.mean(axis=0).astype(np.uint8))),
    ("skin.C", "every row", lambda colors: gram(center(all_rows(colors)))),
    ("skin.eigenvalues", "covariance.*smallest", lambda colors: eigvalsh(np.cov(colors.T))),
    ("skin.eigenvalues", "not centered", lambda colors: sigma(colors) ** 2),
    ("skin.eigenvalues", "singular values", lambda colors: sigma(center(colors))),
    ("skin.eigenvalues", "every row", lambda colors: sigma(center(all_rows(colors))) ** 2),
    ("skin.T", "^The channels are in BGR", lambda colors: axes(center(colors[:, ::-1]))),
    ("skin.T", "not centered", axes),
    ("skin.T", "columns for rows", lambda colors: axes(center(colors)).T),
    ("skin.T", "columns for rows.*smallest", lambda colors: eigh(np.cov(colors.T))[1]),
    ("skin.T", "every row", lambda colors: axes(center(all_rows(colors)))),
    *_photo_mistakes("skin.p", turned),
    *_photo_mistakes("skin.distance", off_axis),
    ("skin.distance", "squared", lambda *given: (turned(*given)[..., 1:] ** 2).sum(axis=2)),
    ("skin.distance", "three axes", lambda photo, mean, T: norm(photo - mean, axis=2)),
    *_photo_mistakes("skin.mask", lambda *given: off_axis(*given) < 20),
    ("skin.mask", "not skin", lambda *given: off_axis(*given) > 20),
    ("skin.mask", "squared", lambda *given: off_axis(*given) ** 2 < 20),
    ("skin.mask", "three axes", lambda photo, mean, T: norm(photo - mean, axis=2) < 20),
    ("objects.histogram", "BGR", lambda image, mask: shares(cube(image[mask])).T),
    ("objects.histogram", "counts", lambda image, mask: cube(image[mask])),
    ("objects.histogram", "background", lambda image, mask: shares(cube(image))),
    ("objects.histogram", "all the pixels", lambda image, mask: cube(image[mask]) / mask.size),
    ("objects.histogram", "overflow", lambda image, mask: shares(cube(image[mask] * 8 // 255))),
    (
        "objects.histogram",
        "overflow",
        lambda image, mask: shares(
            np.bincount(image[mask] // 32 @ np.uint8([64, 8, 1]), None, 512)
        ),
    ),
    ("objects.intersection", "larger", lambda query, models: np.fmax(query, models).sum(1)),
    ("objects.intersection", "columns for", lambda query, models: sum(np.fmin(query, models))),
    ("objects.labels", "argmax", lambda q, models, labels: labels[overlaps(q, models).argmin(1)]),
    ("objects.labels", "positions", lambda q, models, labels: overlaps(q, models).argmax(1)),
    ("objects.confusion", "columns for", lambda a, p, names: confusion_matrix(p, a, labels=names)),
    ("scenes.histogram", "BGR", lambda image: channels(image[..., ::-1]).ravel()),
    ("scenes.histogram", "overflow", lambda image: channels(image * 8 // 255)),
    ("scenes.histogram", "overflow", lambda image: channels(image).astype(np.uint8)),
    ("scenes.histogram", "range=", lambda image: channels(image, None)),
    ("scenes.histogram", "interleaved", lambda image: channels(image).T.ravel()),
    ("scenes.histogram", "columns for rows", lambda image: channels(image).T),
    ("scenes.distances", "squared", lambda query, rows: cdist([query], rows, "sqeuclidean")),
    ("scenes.distances", "absolute", lambda query, rows: cdist([query], rows, "cityblock")),
    ("scenes.distances", "columns for", lambda query, rows: np.sqrt(sum((rows - query) ** 2))),
    ("scenes.labels", "farthest", lambda q, rows, labels: labels[cdist(q, rows).argmax(1)]),
    ("scenes.labels", "positions", lambda q, rows, labels: cdist(q, rows).argmin(1)),
    ("sky.colors", "not sky", lambda photo, mask: photo[~mask]),
    ("sky.colors", "blacks out", lambda photo, mask: (photo * mask[..., None]).reshape(-1, 3)),
    ("sky.colors", "BGR", lambda photo, mask: photo[mask][:, ::-1]),
    ("sky.words", "BGR", lambda colors, k: k_means(colors[:, ::-1], k)),
    ("sky.words", "0 to 1", lambda colors, k: k_means(colors / 255, k)),
    ("sky.words", "columns for rows", lambda colors, k: k_means(colors, k).T),
    ("sky.words", "more rounds", lambda colors, k: colors[:: len(colors) // k][:k]),
    ("sky.words", "more rounds", lambda colors, k: [colors.mean(axis=0)] * k),
    *_word_mistakes("sky.nearest", np.array),
    *_word_mistakes("sky.mask", lambda nearest: nearest < 10),
    ("sky.mask", "not sky", lambda photo, words: to_words(photo, words).argmin(axis=1) >= 10),
    ("faces.X", "0 to 1", lambda images: [image.ravel() / 255 for image in images]),
    ("faces.X", "gray=True", lambda images: [np.dstack([image] * 3).ravel() for image in images]),
    ("faces.X", "column by column", lambda images: [image.ravel("F") for image in images]),
    ("faces.X", "columns for rows", lambda images: np.column_stack([x.ravel() for x in images])),
    ("faces.mean", "0 to 1", lambda X: (X / 255).mean(axis=0)),
    ("faces.mean", "overflow", lambda X: sum(X) / len(X)),
    ("faces.mean", "columns for rows", lambda X: X.mean(axis=1)),
    ("faces.centered", "own mean", lambda X, X_test: center(X_test)),
    ("faces.centered", "not centered", lambda X, X_test: X_test * 1.0),
    ("faces.centered", "overflow", lambda X, X_test: X_test - X.mean(axis=0).astype(np.uint8)),
    ("faces.eigenfaces", "not centered", lambda X, r: axes(X)[:r]),
    ("faces.eigenfaces", "columns for rows", lambda X, r: axes(center(X))[:r].T),
    ("faces.eigenfaces", "length 1", lambda X, r: axes(center(X).T)[:r] @ center(X)),
    ("faces.eigenfaces", "from U", lambda X, r: axes(center(X).T)[:r]),
    ("faces.singular_values", "not centered", lambda X, r: sigma(X)),
    ("faces.singular_values", "square roots", lambda X, r: eigvalsh(gram(center(X).T))[::-1]),
    ("faces.singular_values", "covariance", lambda X, r: PCA(r).fit(X).explained_variance_),
    ("faces.singular_values", "0 to 1", lambda X, r: sigma(center(X / 255))),
    ("faces.error", "not centered", left_out),
    ("faces.error", "squared", lambda X, r: sum(sigma(center(X))[r:] ** 2)),
    ("faces.error", "too few", lambda X, r: left_out(center(X), r - 1)),
    ("faces.error", "too many", lambda X, r: left_out(center(X), r + 1)),
    ("faces.error", "0 to 1", lambda X, r: left_out(center(X / 255), r)),
    ("faces.features", "own mean", lambda X, X_test, r: center(X_test) @ axes(center(X))[:r].T),
    ("faces.features", "not centered", lambda X, X_test, r: X_test @ axes(center(X))[:r].T),
    ("faces.features", "not centered", lambda X, X_test, r: X_test @ axes(X)[:r].T),
    (
        "faces.features",
        "own eigenfaces",
        lambda X, test, r: center(test) @ axes(center(test))[:r].T,
    ),
    ("faces.labels", "farthest", lambda F, labels, F_test: labels[cdist(F_test, F).argmax(1)]),
    ("faces.labels", "positions", lambda F, labels, F_test: cdist(F_test, F).argmin(1)),
    ("svd.MtM", "other product", lambda M: M @ M.T),
    ("svd.MMt", "other product", gram),
    ("svd.eigenvalues", "smallest", lambda M: eigvalsh(gram(M))),
    ("svd.eigenvalues", "singular values", sigma),
    ("svd.eigenvalues", "covariance", lambda M: eigvalsh(np.cov(M.T))[::-1]),
    ("svd.V", "rows for columns", axes),
    ("svd.V", "smallest", lambda M: eigh(gram(M))[1]),
    ("svd.sigma", "square roots", lambda M: eigvalsh(gram(M))[::-1]),
    ("svd.U", "length 1", lambda M: M @ axes(M)[:2].T),
    ("svd.rank1", "signs", lambda M: -rank_1(M)),
    ("svd.rank1", "Multiply", lambda M: rank_1(M, np.sign)),
    ("svd.rank1", "square root", lambda M: rank_1(M, np.square)),
    ("svd.rank1", "columns for rows", lambda M: rank_1(M.T)),
]
