"""The methods in one shape, and the cached calls into the library behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from visrec import skin
from visrec.core.speed import sample_pixels
from visrec.data.arrays import Colors, Image, Mask
from visrec.data.strokes import paint
from visrec.errors import InputError
from visrec.skin import tones
from visrec.skin.color_table import label_choices, read_color_table
from visrec.skin.fairness import best_threshold, even_out
from visrec.skin.pretrained import TokenSkinMap
from visrec.ui.kit import rungs
from visrec.ui.pickers.album import Drawing
from visrec.ui.pickers.photos import Photo, mask_of
from visrec.ui.server.cache import cached, with_room
from visrec.ui.server.uploads import File

SHIPPED = "shipped"  # the digest of the one training that is loaded, not fitted
SHOWN_COLORS = 1500
THRESHOLDS = range(101)  # the stops of the sliders
CUTS = [percent / 100 for percent in range(5, 100, 5)]
SHARES = range(0, 101, 5)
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

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return self.training.space.segment(full, threshold=self.threshold)


@dataclass(frozen=True)
class RefinedSkin:
    cut: float
    name, algorithm = "Refined", "Bayes' rule, adapted to the faces"

    def skin_map(self, photo: Photo) -> skin.SkinMap:
        return skin_map(photo)

    def full_mask(self, photo: Photo, full: Image) -> Mask:
        return self.skin_map(photo).mask(full, cut=self.cut)


@dataclass(frozen=True)
class PretrainedSkin(RefinedSkin):
    name, algorithm = "Pretrained", "Logistic regression on a network"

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
    return with_room(skin.skin_map, photo.pixels)


@cached("The network is looking")
def token_map(photo: Photo) -> TokenSkinMap:
    return skin.skin_map_pretrained(photo.pixels, refined=skin_map(photo))


@cached("Auditing")
def classic_audits(training: Training) -> list[skin.Audit]:
    """One for each threshold."""
    return [skin.audit(partial(training.space.is_skin, threshold=each)) for each in THRESHOLDS]


@cached("Auditing")
def refined_audit() -> skin.Audit:
    return skin.audit(skin.is_skin)


@cached("Auditing")
def classic_photo_audit(training: Training, threshold: int) -> skin.PhotoAudit:
    return skin.audit_photos(partial(training.space.segment, threshold=threshold))


photo_audit = cached("Auditing")(skin.audit_photos)


@dataclass(frozen=True)
class Repaired:
    space: skin.Colorspace
    threshold: int
    audit: skin.Audit


@cached("Reading your strokes")
def brushed(photo: Photo, drawing: Drawing | None) -> tuple[Colors, Colors]:
    """The colors that were painted as skin, and as not skin."""
    is_skin, is_painted = paint(drawing.strokes if drawing else (), photo.pixels.shape)
    return photo.pixels[is_skin], photo.pixels[is_painted & ~is_skin]


@cached("Repairing the model")
def repairs(
    classic: ClassicSkin, fix: str, photo: Photo, drawing: Drawing | None
) -> list[Repaired]:
    """One for each share of added colors. Strokes of both kinds set the threshold."""
    added = _added_colors(fix, classic.training.colors)
    own, other = brushed(photo, drawing)

    def repair(share: float) -> Repaired:
        space, threshold = skin.add_tones(classic.training.space, added, share), classic.threshold
        if len(own):
            space = skin.add_tones(space, own, BRUSH_SHARE)
        if len(own) and len(other):
            threshold = best_threshold(space, own, other)
        return Repaired(space, threshold, skin.audit(partial(space.is_skin, threshold=threshold)))

    return [repair(percent / 100) for percent in SHARES]


def _added_colors(fix: str, training: Colors) -> Colors:
    if fix == MONK:
        return tones.MONK_SWATCHES
    if fix == EVEN:
        return even_out(training)
    human = tones.simulate_skin(5000, seed=2)
    lightness, _ = tones.lightness_and_chroma(human)
    return human[lightness < tones.BAND_EDGES[2]] if fix == DARK else human
