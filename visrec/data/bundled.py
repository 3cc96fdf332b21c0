"""The sample pictures and fitted models that ship with visrec."""

import csv
from pathlib import Path

SAMPLES = Path(__file__).parent / "samples"
MODELS = Path(__file__).parent / "models"
CREDITS = SAMPLES / "CREDITS.csv"


def credits() -> list[tuple[str, str, str]]:
    """The samples' (files or folders, credit, license), with one row for each source."""
    sources: dict[tuple[str, str], list[str]] = {}
    with CREDITS.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            sources.setdefault((row["credit"], row["license"]), []).append(row["file"])
    return [(_summary(files), *source) for source, files in sources.items()]


def _summary(files: list[str]) -> str:
    folders = dict.fromkeys(f"{file.split('/')[0]}/" for file in files)
    return ", ".join(files if len(files) <= 3 else folders)
