"""The methods in one shape, and the cached calls into the library behind them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from visrec import skin
from visrec.core.speed import sample_pixels
from visrec.data.arrays import Colors, Floats, Image, Mask, resize
from visrec.data.strokes import paint
from visrec.errors import InputError
from visrec.plots.overlays import overlay
from visrec.skin import tones
from visrec.skin.color_table import label_choices, read_color_table
from visrec.skin.fairness import best_threshold, even_out
from visrec.skin.pretrained import TokenSkinMap
from visrec.ui.kit import rungs, show
from visrec.ui.pickers.album import Drawing
from visrec.ui.pickers.photos import Photo, mask_of
from visrec.ui.server.background import on_spare_core
from visrec.ui.server.cache import cached, in_turn
from visrec.ui.server.uploads import File

SHIPPED = "shipped"  # the digest of the one training that is loaded, not fitted
SHOWN_COLORS = 1500
BRUSH_SHARE = 0.5
HUMAN, DARK, MONK, EVEN = (
    "Add the range of human skin",
    "Add dark skin only",
    "Add the Monk swatches",
    "Reweight its own tones evenly",
)


@dataclass(frozen=True)
class Training:
    """A fitted colorspace, and some of the colors behind it."""

    digest: object
    shared: bool
    name: str
    space: skin.Colorspace
    colors: Colors
    photo: Photo | None = None  # the photo that the colors came from, if any


@dataclass(frozen=True)
class ClassicSkin:
    training: Training
    threshold: int
    name, algorithm = "Classic", "A cylinder in a PCA colorspace"

    def mask(self, photo: Photo) -> Mask:
        """At the size of the screen copy."""
        return self.full_mask(photo, photo.pixels)

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return self.training.space.segment(full, threshold=self.threshold)


@dataclass(frozen=True)
class RefinedSkin:
    cut: float
    name, algorithm = "Refined", "Every tone, adapted to the faces"

    def skin_map(self, photo: Photo) -> skin.SkinMap:
        return skin_map(photo)

    def mask(self, photo: Photo) -> Mask:
        """At the size of the screen copy."""
        return _probability(replace(self, cut=0), photo) > self.cut

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return self.skin_map(photo).mask(full, cut=self.cut)


@dataclass(frozen=True)
class PretrainedSkin(RefinedSkin):
    name, algorithm = "Pretrained", "Logistic regression on a network's tokens"

    def skin_map(self, photo: Photo) -> skin.SkinMap:
        return token_map(photo)


SkinMethod = ClassicSkin | RefinedSkin


def with_network(methods: Sequence[SkinMethod], photo: Photo) -> list[SkinMethod]:
    """These methods, and the pretrained one once the network has seen the photo."""
    try:
        is_ready = rungs.has_network_for(lambda: token_map(photo))
    except InputError:
        is_ready = True  # it refuses the photo, and says so in its own place
    refined = [method for method in methods if isinstance(method, RefinedSkin) and is_ready]
    return [*methods, *(PretrainedSkin(method.cut) for method in refined)]


@cached("Loading the model")
def textbook() -> Training:
    colors = skin.training_colors(SHOWN_COLORS)
    return Training(SHIPPED, True, "the UCI skin table", skin.textbook(), colors)


@cached("Fitting your colors")
def fit_table(file: File, **options: Any) -> tuple[Training, str]:
    """The fit, and how the table was read."""
    table = read_color_table(file.data, file.name, **options)
    return _fit((file.digest, *options.items()), file, table.colors[table.is_skin]), table.reading


@cached("Reading your colors")
def label_columns(file: File) -> dict[str, list[str]]:
    return label_choices(file.data, file.name)


@cached("Fitting your colors")
def fit_masked(photo: Photo, mask: File) -> Training:
    return _fit((photo.digest, mask.digest), mask, photo.pixels[mask_of(photo, mask)], photo)


def _fit(digest: object, labels: File, colors: Colors, photo: Photo | None = None) -> Training:
    try:
        space = skin.fit_colorspace(colors)
    except InputError as error:
        raise InputError(f"{labels.name} marks too little as skin. {error}") from error
    shown = sample_pixels(colors[None].round().astype("uint8"), SHOWN_COLORS)
    return Training(digest, labels.shared, (photo or labels).name, space, shown, photo)


@cached("Looking for faces and skin")
def skin_map(photo: Photo) -> skin.SkinMap:
    return in_turn(skin.skin_map, photo.pixels)


@cached("The network is looking")
def token_map(photo: Photo) -> TokenSkinMap:
    return on_spare_core(skin.skin_map_pretrained, photo.pixels, refined=skin_map(photo))


@cached("Looking for faces and skin")
def _probability(method: RefinedSkin, photo: Photo) -> Floats:
    """The chance of skin at the size of the screen copy, so that moving the cut costs nothing."""
    return resize(method.skin_map(photo).probability, *photo.pixels.shape[:2])


@cached("Auditing")
def classic_audit(training: Training, threshold: int) -> skin.Audit:
    return skin.audit(partial(training.space.is_skin, threshold=threshold))


@cached("Auditing")
def refined_audit() -> skin.Audit:
    return skin.audit(skin.is_skin)


@cached("Auditing")
def classic_photo_audit(training: Training, threshold: int) -> skin.PhotoAudit:
    return skin.audit_photos(partial(training.space.segment, threshold=threshold))


photo_audit = cached("Auditing")(skin.audit_photos)


@dataclass(frozen=True)
class Repaired:
    audit: skin.Audit
    threshold: int
    picture: bytes
    brushed: int  # pixels painted as skin
    has_both: bool  # some were painted as not skin too, so the strokes set the threshold


@cached("Repairing the model")
def repair(
    classic: ClassicSkin,
    fix: str,
    share: float,
    photo: Photo,
    drawing: Drawing | None,
    opacity: float,
) -> Repaired:
    space = skin.add_tones(
        classic.training.space, _added_colors(fix, classic.training.colors), share
    )
    threshold = classic.threshold
    is_skin, is_painted = paint(drawing.strokes if drawing else (), photo.pixels.shape)
    brushed, other = photo.pixels[is_skin], photo.pixels[is_painted & ~is_skin]
    if len(brushed):
        space = skin.add_tones(space, brushed, BRUSH_SHARE)
    if has_both := bool(len(brushed) and len(other)):
        threshold = best_threshold(space, brushed, other)
    picture = overlay(
        photo.pixels, space.segment(photo.pixels, threshold=threshold), opacity=opacity
    )
    audit = skin.audit(partial(space.is_skin, threshold=threshold))
    return Repaired(audit, threshold, show.encode(picture), len(brushed), has_both)


def _added_colors(fix: str, training: Colors) -> Colors:
    if fix == MONK:
        return tones.MONK_SWATCHES
    if fix == EVEN:
        return even_out(training)
    human = tones.simulate_skin(5000, seed=2)
    lightness, _ = tones.lightness_and_chroma(human)
    return human[lightness < tones.BAND_EDGES[2]] if fix == DARK else human
