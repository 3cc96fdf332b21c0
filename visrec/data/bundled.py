"""The sample pictures and fitted models that ship with visrec."""

import csv
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
MODELS = Path(__file__).parent / "models"


def credits() -> list[dict[str, str]]:
    """One row a sample (or a pattern of samples): file, license, credit and changes."""
    with (SAMPLES / "CREDITS.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
