"""Refit the shipped skin models from the UCI table and the bundled scenes.

python scripts/fit_skin.py path/to/Skin_NonSkin.txt
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from visrec import read_image
from visrec.core.histograms import rgb_histogram
from visrec.core.speed import sample_pixels
from visrec.data.bundled import SAMPLES
from visrec.skin import fit_colorspace
from visrec.skin.color_table import read_color_table
from visrec.skin.refined.color_model import DENSITIES_FILE, STEPS_PER_NAT, fit_densities
from visrec.skin.uci import SUMMARY_FILE

SUMMARY_BINS = 32
PIXELS_PER_SCENE = 20_000


def fit(table_path: Path) -> dict[Path, dict[str, Any]]:
    """The arrays of each model file."""
    table = read_color_table(table_path, order="BGR")
    skin, non_skin = table.colors[table.is_skin], table.colors[~table.is_skin]
    colorspace = fit_colorspace(skin)
    scenes = [read_image(path) for path in sorted(SAMPLES.glob("scenes/*/*.jpg"))]
    scenery = np.concatenate([sample_pixels(scene, PIXELS_PER_SCENE) for scene in scenes])
    skin_density, other_density = fit_densities(skin, non_skin, scenery)
    return {
        SUMMARY_FILE: {
            "count": colorspace.count,
            "mean": colorspace.mean,
            "gram": colorspace.gram,
            "skin_histogram": rgb_histogram(skin, SUMMARY_BINS).astype(np.int32),
            "non_skin_histogram": rgb_histogram(non_skin, SUMMARY_BINS).astype(np.int32),
        },
        DENSITIES_FILE: {"skin": as_bytes(skin_density), "other": as_bytes(other_density)},
    }


def as_bytes(density: NDArray[Any]) -> NDArray[np.int8]:
    steps: NDArray[np.int8] = np.round(np.log(density) * STEPS_PER_NAT).astype(np.int8)
    return steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="the UCI table, as `visrec download` saves it")
    for path, arrays in fit(parser.parse_args().table).items():
        np.savez_compressed(path, **arrays)
        print(f"Wrote {path}")


if __name__ == "__main__":
    main()
