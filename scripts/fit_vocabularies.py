"""Fit the patch vocabularies of the refined methods on the bundled samples' training pictures.

Run from the repository: python -m scripts.fit_vocabularies
"""

from collections.abc import Iterable

import numpy as np
from sklearn.cluster import KMeans

from visrec import read_collection
from visrec.core.pca import fit_pca
from visrec.data.arrays import Floats, as_gray, resize
from visrec.data.bundled import MODELS, SAMPLES
from visrec.objects.refined import color_patches, look_at
from visrec.scenes.refined import SIDE, edge_patches

PATCHES_A_PICTURE = 600
EDGE_COLUMNS = 72


def save_vocabulary(
    name: str, pictures: Iterable[Floats], words: int, size: int, power: float
) -> None:
    """Cluster patches, favoring those with edges. A `power` of 1 whitens fully, 0 not at all."""
    random = np.random.default_rng(0)
    drawn = []
    for patches in pictures:
        odds = (patches[:, :EDGE_COLUMNS] ** 2).sum(axis=1, dtype=float) + 0.01
        drawn.append(random.choice(patches, PATCHES_A_PICTURE, p=odds / odds.sum()))
    rows = np.concatenate(drawn)
    pca = fit_pca(rows, size)
    whitening = pca.components.T / (pca.singular_values / np.sqrt(len(rows))) ** power
    centers = KMeans(words, n_init=1, random_state=0).fit((rows - pca.mean) @ whitening)
    np.savez(
        MODELS / f"{name}_vocabulary.npz",
        mean=pca.mean.astype(np.float32),
        whitening=whitening.astype(np.float32, order="C"),
        words=centers.cluster_centers_.astype(np.float32),
    )


def main() -> None:
    places, outfits = (read_collection(SAMPLES / name).train for name in ("scenes", "outfits"))
    looks = map(look_at, places.images + outfits.images, places.masks + outfits.masks)
    save_vocabulary("objects", (color_patches(look)[0] for look in looks), 128, 24, power=1)
    grays = (as_gray(resize(image, SIDE, SIDE)) for image in places.images)
    save_vocabulary("scenes", (edge_patches(gray)[0] for gray in grays), 48, 24, power=0.5)


if __name__ == "__main__":
    main()
