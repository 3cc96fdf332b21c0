"""Fit the crowd that the default face recognizer tells people apart from.

    VISREC_TEST_DATA=... python -m scripts.fit_face_crowd

Its members are k-means centers of the descriptions of Caltech Web Faces, framed from tight to
loose, and of patches of scenes without faces. Its slips are the principal components of the
change in a description when the frame is shifted, zoomed and turned a little.
"""

from zipfile import ZipFile

import numpy as np
from scipy import ndimage
from sklearn.cluster import KMeans

from devkit.datasets import public_data
from visrec import read_image
from visrec.core.pca import fit_pca
from visrec.data.arrays import Floats, Image, as_gray
from visrec.faces.refined.appearance import SIDE, describe_face
from visrec.faces.refined.discriminants import CROWD

FACE_MEMBERS, OTHER_MEMBERS, SLIPS = 64, 12, 100
PATCHES_A_SCENE = 10
SLIP = (0.04, 0.04, 0.07, 0.07)  # deviations: down and across in sides, log zoom, radians


def view(face: Image, zoom: float, slip: Floats) -> Image:
    """The middle share `zoom` of a square face, after a slip."""
    down, across, log_zoom, angle = slip
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    matrix = turn * zoom * np.exp(log_zoom) * len(face) / SIDE
    center = (len(face) - 1) / 2 + len(face) * np.array([down, across])
    offset = center - matrix @ np.full(2, (SIDE - 1) / 2)
    return ndimage.affine_transform(face, matrix, offset, (SIDE, SIDE), order=1, mode="nearest")


def patch(scene: Image, random: np.random.Generator) -> Image:
    side = random.integers(16, min(scene.shape[:2]) + 1)
    top, left = (random.integers(length - side + 1) for length in scene.shape[:2])
    return scene[top : top + side, left : left + side]


def centers(features: list[Floats], count: int) -> Floats:
    return KMeans(count, n_init=1, random_state=0).fit(np.array(features)).cluster_centers_


def main() -> None:
    random = np.random.default_rng(0)
    steady, slipped = [], []
    with ZipFile(public_data() / "faces/face-crops.zip") as archive:
        for name in archive.namelist():
            face, zoom = as_gray(read_image(archive.read(name))), random.uniform(0.55, 1)
            steady.append(describe_face(view(face, zoom, np.zeros(4))))
            slipped.append(describe_face(view(face, zoom, random.normal(0, SLIP))))
    scenes = [read_image(path) for path in sorted((public_data() / "faces/no-faces").iterdir())]
    others = [describe_face(patch(scene, random)) for scene in scenes * PATCHES_A_SCENE]

    members = np.vstack([centers(steady, FACE_MEMBERS), centers(others, OTHER_MEMBERS)])
    changes = fit_pca(np.subtract(slipped, steady), SLIPS)
    slips = changes.components * changes.singular_values[:, None] / np.sqrt(len(steady))
    np.savez_compressed(CROWD, members=members.astype(np.float16), slips=slips.astype(np.float16))


if __name__ == "__main__":
    main()
