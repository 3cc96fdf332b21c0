"""Skin: accuracy on public photos, fairness by tone, and speed on a phone photo."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

import cv2
import numpy as np

from benchmarks.harness import Figure, best_time, large_photo, peak_memory
from devkit.datasets import desks_and_rooms, public_data, read_split
from visrec import skin
from visrec.core.overlap import overlap
from visrec.data.arrays import Colors, Floats, Image, Mask
from visrec.skin.classic import THRESHOLD
from visrec.skin.color_table import read_color_table
from visrec.skin.tones import BAND_EDGES, lightness_and_chroma


def figures() -> Iterator[Figure]:
    yield from photo_sets()
    yield from false_alarms()
    yield from colors()
    yield from classic_speed()
    for sample in ("people/grace_hopper.jpg", "sky/picosdeeuropa.jpg"):
        seconds = best_time(partial(skin.segment, large_photo(sample)))
        what = f"skin.segment, {sample} at 12 MP"
        yield Figure(what, f"{seconds:.2f} s", target="about a second", met=seconds < 1.5)


def ycrcb_box(photo: Image) -> Mask:
    """The best simple peer: a fixed box in chroma (Chai and Ngan 1999)."""
    ycrcb = cv2.cvtColor(photo, cv2.COLOR_RGB2YCrCb)
    return cv2.inRange(ycrcb, np.array([0, 133, 77]), np.array([255, 173, 127])) > 0


def photo_sets() -> Iterator[Figure]:
    """Every second photo. The shipped head is fitted on the others."""
    lightness, found = [], []
    for name, floor, target in (("people", 0.80, 0.88), ("hands", 0.88, 0.94)):
        photos, truths = read_split(public_data() / "skin" / name)
        photos, truths = photos[1::2], truths[1::2]
        masks = [three_rungs(photo) for photo in photos]
        classic, refined, pretrained = (
            overlap(rung, truths).f1 for rung in zip(*masks, strict=True)
        )
        peers = f"classic {classic:.3f}; YCrCb box {overlap(map(ycrcb_box, photos), truths).f1:.3f}"
        what = f"skin/{name}, the {len(photos)} photos held out, F1"
        yield Figure(f"Refined {what}", f"{refined:.3f}", peers, f"{floor}", refined >= floor)
        yield Figure(
            f"Pretrained {what}", f"{pretrained:.3f}", "", f"{target}", pretrained >= target
        )
        for photo, truth, marked in zip(photos, truths, masks, strict=True):
            lightness.append(lightness_and_chroma(photo[truth])[0])
            found.append(marked[:, truth])
    yield from recall_by_band(np.concatenate(lightness), np.hstack(found))


def three_rungs(photo: Image) -> Mask:
    """The classic, refined and pretrained masks, (3, H, W)."""
    refined = skin.skin_map(photo)
    pretrained = skin.skin_map_pretrained(photo, refined=refined)
    return np.array([skin.textbook().segment(photo), refined.mask(photo), pretrained.mask(photo)])


def recall_by_band(lightness: Floats, found: Mask) -> Iterator[Figure]:
    """By each pixel's lightness, so the dark bands also hold light skin in shadow."""
    for low, high in pairwise(BAND_EDGES):
        band = (low <= lightness) & (lightness < high)
        classic, refined, pretrained = found[:, band].mean(axis=1)
        what = f"Pretrained skin, recall at L* {low} to {high} ({band.mean():.0%} of held-out skin)"
        yield Figure(what, f"{pretrained:.3f}", f"refined {refined:.3f}; classic {classic:.3f}")


def false_alarms() -> Iterator[Figure]:
    for name, photos in desks_and_rooms().items():
        shares = np.array([three_rungs(photo).mean(axis=(1, 2)) for photo in photos])
        classic, refined, pretrained = (shares > 0.05).mean(axis=0)
        what = f"Pretrained skin, share of {len(photos)} {name} with over 5% marked"
        peers = f"refined {refined:.0%}; classic {classic:.0%}"
        target = ("2%", bool(pretrained <= 0.02)) if name == "desks" else ("", None)
        yield Figure(what, f"{pretrained:.0%}", peers, *target)


def colors() -> Iterator[Figure]:
    folder = public_data()
    measured = read_color_table(folder / "skin/measured-colors.csv").colors
    table = read_color_table(folder / "archives/Skin_NonSkin.txt", order="BGR")

    def shares(accepts: Callable[[Colors], Mask]) -> list[float]:
        audit = skin.audit(accepts)
        non_skin = accepts(table.colors[~table.is_skin])
        return [audit.bands.min(), audit.swatches.mean(), accepts(measured).mean(), non_skin.mean()]

    rows = [
        ("worst lightness band (fitted on the same figures)", 0.97, 1, "at least 0.97"),
        ("Monk swatches accepted (fitted on them)", 0, 1, ""),
        ("measured skin colors accepted", 0.97, 1, "at least 0.97"),
        ("UCI non-skin accepted (fitted on it)", 0, 0.03, "at most 0.03"),
    ]
    results = [
        shares(skin.is_skin),
        shares(skin.textbook().is_skin),
        shares(lambda colors: ycrcb_box(colors[None])[0]),
    ]
    for (what, low, high, target), ours, classic, box in zip(rows, *results, strict=True):
        peers = f"classic {classic:.3f}; YCrCb box {box:.3f}"
        met = bool(low <= ours <= high) if target else None
        yield Figure(f"skin.is_skin, {what}", f"{ours:.3f}", peers, target, met)


def classic_speed() -> Iterator[Figure]:
    model, photo = skin.textbook(), large_photo("people/astronaut.jpg")

    def numpy_recipe() -> Mask:
        p = (photo.reshape(-1, 3) - model.mean) @ model.transform.T
        return (np.sqrt(p[:, 1] ** 2 + p[:, 2] ** 2) < THRESHOLD).reshape(photo.shape[:2])

    def opencv() -> Mask:
        affine = np.column_stack([model.transform, -model.transform @ model.mean])
        _, p2, p3 = cv2.split(cv2.transform(photo.astype(np.float32), affine))
        return cv2.magnitude(p2, p3) < THRESHOLD

    segment = partial(model.segment, photo)
    differing = np.mean(segment() != numpy_recipe()) * 100_000
    yield Figure(
        "Classic skin mask at 12 MP, pixels in 100,000 unlike the float64 recipe's",
        f"{differing:.2f}",
        target="at most 1",
        met=bool(differing <= 1),
    )
    ours, recipe, peer = (best_time(work, 5) for work in (segment, numpy_recipe, opencv))
    speedup = min(recipe, peer) / ours
    yield Figure(
        "Classic skin mask at 12 MP, time",
        f"{ours * 1000:.0f} ms ({speedup:.1f}x)",
        f"NumPy recipe {recipe * 1000:.0f} ms; OpenCV {peer * 1000:.0f} ms",
        "4x the faster",
        speedup >= 4,
    )
    ours, recipe, peer = (
        peak_memory(work) / photo.nbytes for work in (segment, numpy_recipe, opencv)
    )
    yield Figure(
        "Classic skin mask at 12 MP, extra memory over the photo's size",
        f"{ours:.2f}",
        f"NumPy recipe {recipe:.1f}; OpenCV {peer:.1f}",
        "under 2",
        ours < 2,
    )
