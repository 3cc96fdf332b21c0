"""The lecture: the problem, the classic search, where it fails, and the refined one."""

from dataclasses import replace

import streamlit as st

from visrec.core.pca import fit_pca, principal_axes
from visrec.faces import search
from visrec.faces.eigenfaces import face_rows
from visrec.faces.finder import fft_search
from visrec.faces.finder.boxes import suppress
from visrec.faces.finder.ladder import CAREFUL, TILTED, measured
from visrec.faces.finder.refined import cascade, tilted
from visrec.faces.finder.refined.network import Network
from visrec.plots.overlays import stretch
from visrec.ui.kit import ladder, show, viewer
from visrec.ui.kit.page import step
from visrec.ui.labs.faces.plots import levels
from visrec.ui.labs.finder import plots, views, work
from visrec.ui.labs.finder.result import mark, source_of
from visrec.ui.labs.finder.work import ClassicSearch, FaceSpace
from visrec.ui.pickers.photos import Photo, sample_photo
from visrec.ui.server.cache import cached

SHOWN_EIGENFACES = 11


def the_problem(photo: Photo) -> None:
    with step(
        "The problem",
        "We want a box around every face. We do not know where the faces are, how large they are, "
        "or whether there are any. So we cut out small windows, and ask of each one whether it "
        "is a face.",
        controls=("photo",),
    ):
        show.picture(_plain_picture(photo), alt="The photo to search")


def classic_steps(photo: Photo, classic: ClassicSearch, cut: float) -> None:
    height, width = window = classic.space.window
    with step(
        "Classic 1. Learn face space",
        f"We shrink the faces of {source_of(classic.space)} to {width} × {height} pixels. Their "
        "mean is $m$, and their eigenfaces are the rows of $V$. **Face space** is every picture "
        "that $m$ plus a mix of eigenfaces can make.",
        source=(face_rows, fit_pca, principal_axes),
    ):
        show.picture(_face_space_picture(classic.space), "The mean face, then the first eigenfaces")

    with step(
        "Classic 2. Choose the scales",
        "The window has one size, so we resize the photo instead, by several **scales**. A small "
        "scale makes a large face fit. Only faces between the two frames' sizes can be found.",
        source=(search.scale_range, search.at_scale),
        controls=(dials := ("min-scale", "max-scale")),
    ):
        frames, words = zip(
            *(views.reach(photo, window, dial, viewer.stops(dial)) for dial in dials), strict=True
        )
        alt = "The largest and the smallest face that can be found"
        viewer.view(views.backdrop(photo), *frames, key="reach", alt=alt)
        for dial, sentence in zip(dials, words, strict=True):
            viewer.view(sentence, key=f"reach-{dial}")

    with step(
        "Classic 3. Slide the window",
        "At every pixel of every scale, we give the window a face's brightness and contrast, and "
        "call it $w$. Its **projection** $p$ is the nearest picture in face space. A face should "
        "be close to its projection. Press Play, or point at the photo.",
        r"\begin{aligned} p &= m + V^\top V (w - m) \\ \text{distance} &= \lVert w - p \rVert"
        r"\end{aligned}",
        (search.examine, search.error_maps, fft_search.tile_errors),
    ):
        tour = views.window_tour(photo, classic)
        viewer.view(*tour.pyramid, key="tour", alt="The window on the photo at three scales")
        viewer.player(views.TOUR, tour.stops, "Window", seconds=tour.stops / 5, start=tour.best)
        viewer.view(tour.arithmetic, key="tour-window")

    by_distance, by_variant = (replace(classic, variant=each) for each in (False, True))
    with step(
        "Classic 4. Keep the best n",
        "We take the window with the smallest distance, strike out every window that overlaps it, "
        "and repeat until we have $n$ boxes. Did they land on faces?",
        source=search.best_boxes,
        controls=("boxes",),
    ):
        mark(photo, views.classic_boxes(photo, by_distance, cut, work.by_cascade), "by-distance")

    with step(
        "Where it fails: blank walls win",
        "Eigenfaces are smooth, so they draw a blank wall better than a real face. The **variant** "
        "is an error that also divides by the window's variance, and a wall has almost none.",
        r"\text{variant} = \frac{\lVert w - p \rVert \, \lVert w - m \rVert}{\text{var}(w)}",
        controls=("boxes",),
    ):
        for cell, each in zip(show.row(2), (by_distance, by_variant), strict=True):
            with cell:
                name = "variant" if each.variant else "distance"
                st.markdown(f"By the {name}")
                mark(
                    photo,
                    views.classic_boxes(photo, each, cut, work.by_cascade),
                    f"wall-{name}",
                    views.NARROW,
                )

    with step(
        "Where it fails: it cannot say no",
        "Face space was learned from faces alone, so no error marks the point where faces end and "
        "other things begin. Ask for $n$ boxes in an empty kitchen, and you get $n$ boxes.",
        controls=("boxes",),
    ):
        kitchen = sample_photo("scenes/indoor/kitchen.jpg")
        usual = ClassicSearch(classic.space, 0.1, 0.45, 0.05, variant=True)
        mark(
            kitchen,
            views.classic_boxes(kitchen, usual, cascade.CONFIDENT, work.by_cascade),
            "kitchen",
        )


def the_ladder(photo: Photo, classic: ClassicSearch) -> None:
    scores = measured()
    before, after = scores.tilted[CAREFUL], scores.tilted[TILTED]
    whys = {
        "Distance from face space": "The textbook search. Its best windows are often blank.",
        "Divide by the variance": "Walls now lose, but bright blobs still win.",
        "Learn what is not a face": "A small network has seen faces and other things too. It "
        "searches every size by itself.",
        "Look again, carefully": "A larger network checks the few windows that pass, and centers "
        "them on the face.",
        "Search turned copies": "On upright photos this costs a little. But on photos turned by "
        f"{scores.tilt}°, the score rises from {before:.2f} to {after:.2f}.",
    }
    frames, count = views.ladder_boxes(photo, classic)
    with step(
        "From Classic to Refined",
        f"Switch on one idea at a time. The photo shows the best {count} box{'es' * (count > 1)}. "
        "The score is **average precision**: it is 1 if every face is ranked above every false "
        "alarm, and near 0 if false alarms come first.",
    ):
        ladder.ladder(
            [
                ladder.Idea(*idea, score)
                for idea, score in zip(whys.items(), scores.upright, strict=True)
            ],
            views.backdrop(photo, views.NARROW),
            frames,
            score=f"Average precision on the {scores.faces} faces of {scores.photos} CMU+MIT group "
            "photos, which no search was trained on.",
            form=".3f",
            alt="The best boxes, with the ideas that are switched on",
        )


def refined_steps(photo: Photo) -> None:
    found = work.by_cascade(photo)
    glanced, passed = _stage_pictures(photo)
    with step(
        "Refined 1. Glance, then look closely",
        "A quick network glances at windows of every size, shrunk to 12 pixels, and drops nearly "
        "all. A careful one sees the rest at 24 pixels. Such a chain is called a **cascade**. Both "
        "learned from faces and from their own false alarms.",
        source=(cascade.Cascade.stages, cascade.scan, Network.__call__, tilted.search),
    ):
        left, right = show.row(2)
        with left:
            show.picture(glanced, f"{len(found.glanced.odds):,} windows pass the quick network.")
        with right:
            show.picture(passed, f"{len(found.passed.odds):,} of them get a last, close look.")

    with step(
        "Refined 2. Merge and decide",
        "The windows on one face are averaged into one box, with a score from 0 to 1. We keep the "
        "boxes that score high enough, which may be none. Too low a limit lets false alarms in, "
        "and too high a limit loses faces.",
        source=(cascade.Cascade.merge, suppress),
        controls=("cut",),
    ):
        mark(photo, views.refined_boxes(photo, work.by_cascade), "decided")


@cached("Drawing")
def _plain_picture(photo: Photo) -> bytes:
    return show.encode(photo.pixels)


@cached("Drawing")
def _face_space_picture(chosen: FaceSpace) -> bytes:
    space = chosen.fit()
    first = [stretch(row.reshape(space.shape)) for row in space.components[:SHOWN_EIGENFACES]]
    tiles = [levels(space.mean_face), *first]
    tiles += [first[0] * 0 + 128] * (1 + SHOWN_EIGENFACES - len(tiles))
    sheet = plots.two_rows([tile.repeat(6, axis=0).repeat(6, axis=1) for tile in tiles])
    return show.encode(sheet, crisp=True)


@cached("Drawing")
def _stage_pictures(photo: Photo) -> list[bytes]:
    found = work.by_cascade(photo)
    return [
        show.encode(plots.many_windows(photo.pixels, stage.corners, found.size))
        for stage in (found.glanced, found.passed)
    ]
