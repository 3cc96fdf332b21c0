"""The refined method's steps: its ideas one at a time, and the classifier that it ends with."""

from functools import partial

import numpy as np
import streamlit as st

from visrec.core.ridge import fit_ridge
from visrec.data.arrays import Image, resize
from visrec.data.collection.items import Collection
from visrec.objects import explain, ladder, refined
from visrec.objects.variations import another_view, decoy, working_size
from visrec.plots import layers
from visrec.plots.gallery import mosaic, patch_samples, strip
from visrec.plots.overlays import colorize
from visrec.ui.kit import page, verdicts
from visrec.ui.kit.ladder import DIAL
from visrec.ui.labs.objects import work
from visrec.ui.labs.objects.light import LitPicture
from visrec.ui.labs.objects.plots import spotlit, squared
from visrec.ui.server.cache import cached, report_progress

WHYS = {
    "Color histogram": "The classic method: 8 × 8 × 8 RGB bins, and every pixel counts the same.",
    "Undo the light": "Guess the lamp's color and strength from the bright pixels, and undo them.",
    "Favor the center": "The object is usually in the middle, so the border counts less.",
    "Favor detail": "Blank areas count less, and the bins follow tint more than brightness.",
    "Color pairs": "Also count which colors lie side by side, as in a stripe or a logo.",
    "Patches": "Also count what small patches look like. Here are some of them.",
    "Ridge regression": "Learn which numbers matter. Blue speaks for the answer, and red against.",
    ladder.LAST_IDEA: "Also learn from turned and relit copies, and that a backdrop is no object.",
}


def ladder_steps(collection: Collection, query: LitPicture) -> None:
    train = collection.train
    test = collection.test.where(lambda item: item.label in train.classes)
    pictures, evidence = _pictures(work.RefinedObjects(train).fair_to(query.item), query)
    with page.step(
        "From Classic to Refined",
        "Each idea repairs a weakness of the color histogram. Switch them on in turn, and watch "
        "the test score. An idea can also make it worse.",
        source=(refined.look_at, refined.colors, refined.color_pairs, refined.color_patches),
    ):
        verdicts.tested_ladder(partial(_climb, train, test), len(test), WHYS, pictures)

    with page.step(
        "Refined. Learn what matters",
        "Ridge regression finds weights W that score a training picture 1 for its class and 0 for "
        "the others. X holds the pictures' numbers, Y those scores, and λ keeps the weights small.",
        r"W = X^\top (X X^\top + \lambda I)^{-1} Y",
        (refined.ObjectAppearance.describe, fit_ridge),
    ):
        st.html(evidence)


@cached("Trying each idea")
def _climb(train: Collection, test: Collection) -> dict[str, int]:
    last = work.RefinedObjects(train).right(test)
    return ladder.climb(train, test, refined_right=last, progress=report_progress)


@cached("Drawing")
def _pictures(method: work.RefinedObjects, query: LitPicture) -> tuple[layers.Layer, str]:
    """A picture for each idea, and the strip that shows the learned weights."""
    item = query.item
    look, (image, _) = refined.look_at(item.image, item.mask), working_size(item.image, item.mask)
    label, weights = explain.color_evidence(method.model(), item.image, item.mask)
    evidence, votes = colorize(weights, -1, 1, "RdBu"), refined.color_votes(look)
    made_up = [another_view(image, None, number)[0] for number in (0, 1, 2)]
    pictures: list[Image] = [
        explain.quantize(ladder.textbook.bins, image),
        look.picture,
        spotlit(look.picture, look.weights),
        spotlit(look.picture, votes / np.percentile(votes[votes > 0], 95)),
        spotlit(look.picture, explain.borders_of_colors(look)),
        patch_samples(look.picture),
        evidence,
        mosaic([*made_up, decoy(image, None, 0)[0]], 2),
    ]
    same_size = [squared(resize(each, *(2 * n for n in image.shape[:2]))) for each in pictures]
    learned = {
        "The picture": squared(image),
        f"Blue: colors that speak for {label}. Red: against": squared(evidence),
    }
    return layers.pictures(DIAL, same_size), strip(learned)
