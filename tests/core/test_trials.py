from dataclasses import replace

import pytest

from visrec import objects, read_collection, scenes
from visrec.data.bundled import SAMPLES
from visrec.data.collection.folds import fair_training, with_folds
from visrec.objects import ladder as object_ladder
from visrec.scenes import ladder as scene_ladder

LABS = {"things": (objects, object_ladder), "scenes": (scenes, scene_ladder)}


def right(fit, train, items):
    matches = fit(train.images, train.labels).classify([item.image for item in items])
    return sum(match.label == item.label for match, item in zip(matches, items, strict=True))


@pytest.mark.parametrize("sample", LABS)
def test_a_ladder_runs_from_the_classic_method_to_the_refined(sample):
    (lab, ladder), pictures = LABS[sample], read_collection(SAMPLES / sample)
    train, test = pictures.train, pictures.test
    first, *_, last = ladder.climb(train, test).values()
    assert first == right(lab.fit_classic, train, test.items)
    assert last == right(lab.fit, train, test.items)
    assert last > first


@pytest.mark.parametrize("sample", LABS)
def test_a_ladder_leaves_pictures_out_of_a_small_set(sample):
    (lab, ladder), known = LABS[sample], read_collection(SAMPLES / sample).train
    few = [[item for item in known.items if item.label == name][:3] for name in known.classes[:3]]
    small = with_folds(replace(known.with_items(i for some in few for i in some), is_drawn=True))
    first, *_, last = ladder.climb(small.train, small.test).values()
    for count, fit in (first, lab.fit_classic), (last, lab.fit):
        folds = [[item for item in small.test.items if item.fold == fold] for fold in range(3)]
        assert count == sum(right(fit, fair_training(small.train, f[0]), f) for f in folds)
