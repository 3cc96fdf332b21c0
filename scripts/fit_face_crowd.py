"""Fit the crowd that the default face recognizer tells people apart from.

    VISREC_TEST_DATA=... python -m scripts.fit_face_crowd

Its members are k-means centers of the descriptions of Caltech Web Faces, framed from tight to
loose, and of patches of scenes without faces. No picture can be read back from them.
"""

from zipfile import ZipFile

import numpy as np
from sklearn.cluster import KMeans

from benchmarks.harness import public_data
from visrec import read_image
from visrec.data.arrays import Floats, Image
from visrec.faces.appearance import describe_face
from visrec.faces.recognizer import CROWD

FACE_MEMBERS = 64
OTHER_MEMBERS = 12
PATCHES_A_SCENE = 10


def centers(images: list[Image], count: int) -> Floats:
    features = np.stack([describe_face(image) for image in images])
    return KMeans(count, n_init=1, random_state=0).fit(features).cluster_centers_


def tighter(face: Image, random: np.random.Generator) -> Image:
    margin = random.integers(len(face) // 4)
    return face[margin : len(face) - margin, margin : len(face) - margin]


def patch(scene: Image, random: np.random.Generator) -> Image:
    side = random.integers(16, min(scene.shape[:2]) + 1)
    top, left = (random.integers(length - side + 1) for length in scene.shape[:2])
    return scene[top : top + side, left : left + side]


def main() -> None:
    random = np.random.default_rng(0)
    with ZipFile(public_data() / "faces/face-crops.zip") as archive:
        faces = [tighter(read_image(archive.read(name)), random) for name in archive.namelist()]
    scenes = [read_image(path) for path in sorted((public_data() / "faces/no-faces").iterdir())]
    patches = [patch(scene, random) for scene in scenes for _ in range(PATCHES_A_SCENE)]
    members = np.vstack([centers(faces, FACE_MEMBERS), centers(patches, OTHER_MEMBERS)])
    np.savez_compressed(CROWD, members=members.astype(np.float16))


if __name__ == "__main__":
    main()
