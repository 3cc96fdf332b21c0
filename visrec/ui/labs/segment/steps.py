"""The steps that Skin and Sky share: a photo beside its mask, and a ladder with shipped scores."""

import json
from collections.abc import Mapping
from pathlib import Path

from visrec.plots.layers import Layer
from visrec.ui.kit import ladder, settings, show


def show_problem(photo: bytes, mask: bytes) -> None:
    left, right = show.row(2)
    with left:
        show.picture(photo, "What we have: a photo")
    with right:
        show.picture(mask, "What we want: its true mask")


def scored_ladder(
    ideas: Mapping[str, tuple[str, str]],
    scores_file: Path,
    test_sets: Mapping[str, str],
    score: str,
    *pictured: Layer,
) -> None:
    """`ideas` gives each stop's name and reason, and `test_sets` each title's entry in the file."""
    title = settings.choice("Test photos", list(test_sets), key="ladder-set")
    measured = json.loads(scores_file.read_text(encoding="utf-8"))[test_sets[title]]
    stops = [ladder.Idea(*ideas[stop], value) for stop, value in measured["scores"].items()]
    alt = "The mask with the ideas switched on so far"
    ladder.ladder(stops, *pictured, score=score.format(**measured), alt=alt)
