"""The Colorspace, Fairness and Repair tabs: whose colors a model accepts, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from visrec import skin
from visrec.data import exports
from visrec.data.strokes import paint
from visrec.plots import layers
from visrec.plots.gallery import strip
from visrec.plots.layers import Layer
from visrec.skin import tones
from visrec.skin.fairness import best_threshold
from visrec.ui.kit import rungs, settings, show, viewer
from visrec.ui.kit.page import step
from visrec.ui.kit.photo_downloads import file_name
from visrec.ui.labs.skin import colorspace, plots, views, work
from visrec.ui.labs.skin.work import BRUSH_SHARE, DARK, EVEN, HUMAN, MONK, ClassicSkin, Training
from visrec.ui.pickers import canvas
from visrec.ui.pickers.album import Drawing
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached

BANDS = "The share of skin accepted at each lightness, and of other colors"
SHARE = "repair-share"

Audits = Mapping[str, Sequence[skin.Audit]]  # for each model: one, or one for each stop of a dial


def fairness(training: Training, threshold: int) -> None:
    with step(
        "Whose skin is accepted?",
        "Each bar is a **recall**: the share of skin colors of one lightness that a model "
        "accepts. Read it beside the last bars, since a model that accepts everything misses no "
        "one. The Monk scale is ten swatches, designed to span all human tones.",
        source=skin.audit,
        controls=["threshold"],
    ):
        _show_audits(_fairness_charts(training), "fairness")
        st.caption(
            "The skin colors are **simulated** from published statistics of eight populations. "
            "The other colors are the UCI table's; wood, sand and brick are harder than those. "
            "The refined method's colors were **fitted on these same figures**, so its bars show "
            "what it covers, and are no test. The Evaluate tab tests it on real people."
        )

    with step(
        "And in a whole photo?",
        "The refined and pretrained methods see more than color, so they need photos. Here is the "
        "line-up five times, with everyone's skin **retinted** to one lightness.\n\n"
        "That is crude: seven people, a model-labelled mask, and a change of color alone. It can "
        "expose a gap between tones, but cannot show that there is none in real photos.",
        source=skin.audit_photos,
    ):
        _photo_audits(training, threshold)

    with step("Why does the textbook model miss so many?", _causes()):
        figure = show.drawn(plots.coverage, training)
        show.chart(
            figure, key="coverage", alt="The training colors against the range of human skin"
        )
        st.caption("The outline holds 1,000 skin colors simulated from the published statistics.")


def _photo_audits(training: Training, threshold: int) -> None:
    audits = {
        "Classic": work.classic_photo_audit(training, threshold),
        "Refined": work.photo_audit(skin.segment),
    }
    if rungs.has_network_for(lambda: work.photo_audit(skin.segment_pretrained)):
        audits["Pretrained"] = work.photo_audit(skin.segment_pretrained)
    shares = {name: [*audit.bands, audit.non_skin.mean()] for name, audit in audits.items()}
    show.chart(show.drawn(plots.recall_by_band, shares), key="photo-bands", alt=BANDS)
    st.html(_retinted())


@cached("Drawing")
def _retinted() -> str:
    photos = work.photo_audit(skin.segment).photos
    return strip(dict(zip(plots.BAND_NAMES, photos, strict=True)))


@dataclass(frozen=True)
class AuditCharts:
    bars: str
    moves: list[Layer]
    swatches: list[Layer]


def _audit_charts(dial: str, audits: Audits) -> AuditCharts:
    shares = {name: list(map(plots.shares_accepted, each)) for name, each in audits.items()}
    return AuditCharts(
        plots.recall_by_band({name: each[0] for name, each in shares.items()}).to_json(),
        [layers.moving_trace(dial, trace, y=each) for trace, each in enumerate(shares.values())],
        [plots.accepted_swatches(dial, name, each) for name, each in audits.items()],
    )


def _show_audits(charts: AuditCharts, key: str) -> None:
    show.chart(charts.bars, key=f"{key}-bands", alt=BANDS, moves=charts.moves)
    for place, cell in enumerate(show.row(len(charts.swatches), min_width=260)):
        with cell:
            viewer.view(charts.swatches[place], key=f"{key}-swatches-{place}")


@cached("Auditing")
def _fairness_charts(training: Training) -> AuditCharts:
    audits = {"Classic": work.classic_audits(training), "Refined": [work.refined_audit()]}
    return _audit_charts("threshold", audits)


@cached("Auditing")
def _causes() -> str:
    lightness, chroma = tones.lightness_and_chroma(skin.training_colors(20_000))
    _, human_chroma = tones.lightness_and_chroma(tones.simulate_skin(20_000))
    black = skin.textbook().distance(np.zeros((1, 1), np.uint8)).item()
    return (
        f"**Few dark colors.** Only {(lightness < 35).mean():.1%} of the UCI table's skin is "
        "darker than a lightness of 35, and PCA follows the majority.\n\n"
        "**Too orange.** Its colors are more vivid than skin is in daylight: their chroma, or "
        f"distance from gray, averages {chroma.mean():.0f}, against {human_chroma.mean():.0f}. So "
        "light skin is missed too.\n\n"
        "**A line that misses black.** Dark skin and shadows tend toward black, but the skin axis "
        f"passes {black:.0f} levels from it.\n\n"
        "**A test with the same gaps.** Test rows from the same table cannot show what the "
        "table lacks."
    )


CAVEATS = {
    HUMAN: "These colors come from the same figures as the bars, so the bars flatter the repair.",
    DARK: "These colors come from the same figures as the two darkest bars, which flatter it.",
    MONK: "The swatches now train the model, so only the bars are a fair test.",
    EVEN: "No color is new, so the test is fair. But weights cannot supply what is missing.",
}


def repair(classic: ClassicSkin, photo: Photo) -> None:
    drawing = canvas.strokes_on(photo, "skin repair")
    own, other = work.brushed(photo, drawing)
    side, place = st.container(border=True).columns([1, 2], gap="medium")
    with side:
        st.subheader("Change the training colors", anchor=False)
        st.markdown("The method stays the classic one. Only what it learns from changes.")
        fix = settings.menu("Repair", list(CAVEATS), key="repair")
        st.caption(CAVEATS[fix])
        label = "Share of these colors in the training set"
        settings.slider(label, 0, 100, 50, key=SHARE, step=work.SHARES.step, format="%d%%")
        charts, masks, thresholds = _repair_views(classic, fix, photo, drawing)
        if len(own):
            st.caption("The skin that you painted below counts too.")
    with place:
        _show_audits(charts, "repair")

    with step(
        "Paint your own skin",
        f"Press Paint. What you paint as skin becomes {BRUSH_SHARE:.0%} of the training set. Paint "
        "some of what is not skin too, and the threshold moves to where it best separates the two.",
        source=(skin.add_tones, best_threshold) if len(own) and len(other) else skin.add_tones,
        controls=[SHARE],
    ):
        left, right = show.row(2, min_width=280)
        with left:
            canvas.brush(photo, photo.pixels, ("Skin", "Not skin"), "skin repair")
        with right:
            marked = views.backdrop(photo), layers.faded(masks, "opacity")
            viewer.view(*marked, key="repaired", alt="The skin that the repaired model finds")
            viewer.view(thresholds, key="repaired-threshold")
            if drawing and len(own):
                make = partial(_painted_mask, drawing, photo.size)
                show.download("Painted mask", make, file_name(photo, "painted", "mask.png"))


@cached("Repairing the model")
def _repair_views(
    classic: ClassicSkin, fix: str, photo: Photo, drawing: Drawing | None
) -> tuple[AuditCharts, Layer, Layer]:
    repairs, pixels = (
        work.repairs(classic, fix, photo, drawing),
        views.small(photo, views.STEP_SIDE),
    )
    before = work.classic_audits(classic.training)[classic.threshold]
    audits = {"Classic": [before], "Repaired": [each.audit for each in repairs]}
    masks = [each.space.segment(pixels, threshold=each.threshold) for each in repairs]
    captions = (f"The repaired model, with a threshold of {each.threshold}" for each in repairs)
    return _audit_charts(SHARE, audits), layers.masks(SHARE, masks), layers.frames(SHARE, captions)


def _painted_mask(drawing: Drawing, size: tuple[int, int]) -> bytes:
    is_skin, _ = paint(drawing.strokes, size[::-1])
    return exports.png(is_skin)


VIEW_TEXTS = {
    "RGB": "Each color sits at its red, green and blue. Skin forms a long, thin cloud.",
    "Centered": "The same cloud, moved so that the mean skin color is the origin.",
    "PCA": "Turned by T, the cloud lies along p₁. Only p₂ and p₃ decide what is skin.",
}


def explore(training: Training, photo: Photo) -> None:
    pixel, plot = st.columns([2, 3], gap="medium")
    with pixel, st.container(gap="xsmall", key="pointed-at"):
        st.markdown("**Point at a pixel** to see its arithmetic, and its place in the cube.")
        colorspace.point_at(photo, "pixel")
        colorspace.arithmetic(training, photo, "pixel")
    with plot:
        choice, slider = st.columns(2)
        with choice:
            view = settings.choice("View", list(colorspace.VIEWS), key="view")
        with slider:
            settings.again("threshold")
        colorspace.cylinder(training, photo, view, "pixel")
        st.caption(
            f"{VIEW_TEXTS[view]} Everything inside the cylinder counts as skin, and its radius is "
            "the threshold. Drag to turn it."
        )
