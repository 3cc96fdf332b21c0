"""Score each stop of the Skin and Sky ladders on the public sets of docs/benchmarks.md.

VISREC_TEST_DATA=path/to/data python -m scripts.score_segment_ladders
"""

import json
from collections.abc import Sequence
from pathlib import Path

from devkit.datasets import public_data, read_split
from visrec import skin, sky
from visrec.core.overlap import overlap
from visrec.data.arrays import Mask
from visrec.skin import ladder as skin_ladder
from visrec.sky import ladder as sky_ladder

Scores = dict[str, float]


def score_skin(name: str) -> tuple[int, Scores]:
    photos, truths = read_split(public_data() / "skin" / name)
    masks = [skin_ladder.ladder(photo, skin.textbook(), skin.skin_map(photo)) for photo in photos]
    return len(photos), pooled(masks, truths, "f1")


def score_sky(name: str) -> tuple[int, Scores]:
    train = read_split(public_data() / "sky" / name / "train")
    photos, truths = read_split(public_data() / "sky" / name / "test")
    surveys = [sky_ladder.surveys_by_stop(sky.survey(photo)) for photo in train[0]]
    words, models = sky.fit_words(*train), sky_ladder.fit_ladder(*train, surveys)
    masks = [
        sky_ladder.ladder(photo, words, models, sky_ladder.surveys_by_stop(sky.survey(photo)))
        for photo in photos
    ]
    return len(photos), pooled(masks, truths, "iou")


def pooled(masks: Sequence[dict[str, Mask]], truths: Sequence[Mask], score: str) -> Scores:
    return {
        stop: round(getattr(overlap((each[stop] for each in masks), truths), score), 3)
        for stop in masks[0]
    }


def write(path: Path, sets: dict[str, tuple[int, Scores]]) -> None:
    table = {name: {"photos": count, "scores": scores} for name, (count, scores) in sets.items()}
    path.write_text(json.dumps(table, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(skin_ladder.SCORES_FILE, {name: score_skin(name) for name in ("people", "hands")})
    write(sky_ladder.SCORES_FILE, {name: score_sky(name) for name in ("mixed", "planes")})
