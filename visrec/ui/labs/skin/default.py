"""The default method's result and steps."""

from visrec import skin
from visrec.data.arrays import Floats, resize
from visrec.plots.overlays import colorize, outline
from visrec.skin.refined import adaptive, color_model
from visrec.ui.kit import show
from visrec.ui.kit.page import reporting, step
from visrec.ui.pickers.photos import Photo
from visrec.ui.server.cache import cached, in_turn


@cached("Looking for faces and skin")
def skin_map(photo: Photo) -> skin.SkinMap:
    return in_turn(skin.skin_map, photo.pixels)


@cached("Looking for faces and skin")
def probability(photo: Photo) -> Floats:
    """The chance of skin at the size of the screen copy, so that moving the cut costs nothing."""
    return resize(skin_map(photo).probability, *photo.pixels.shape[:2])


def learned_from(photo: Photo) -> str:
    count = len(skin_map(photo).faces)
    if count == 0:
        return "No clear face, so it goes by color, texture and the photo's rim."
    return f"Adapted to the {'face' if count == 1 else f'{count} faces'} it found."


def steps(photo: Photo) -> None:
    with (
        step(
            "The default: every tone, then this photo",
            "A color model of all human tones gives a first guess. The faces then show this "
            "photo's own skin, and where bodies are. Bayes' rule weighs each color on the faces "
            "against the rest of the photo, and the result is smoothed along edges.",
            r"\text{odds} \propto \frac{P(\text{color} \mid \text{skin})}"
            r"{P(\text{color} \mid \text{rest})} \cdot \text{odds}_\text{place}",
            (color_model.color_odds, adaptive.weigh_evidence, adaptive.adapted_odds),
        ),
        reporting(),
    ):
        stages = _stage_pictures(photo)
        for cell, (caption, picture) in zip(show.row(len(stages)), stages.items(), strict=True):
            with cell:
                show.picture(picture, caption)
        show.color_bar("Not skin: 0", "1: skin")


@cached("Drawing the steps")
def _stage_pictures(photo: Photo) -> dict[str, bytes]:
    result = skin_map(photo)
    pictures = {
        "Faces found" if result.faces else "No clear face": outline(result.photo, result.faces),
        "By color alone": colorize(result.by_color, 0, 1),
        "By place alone": colorize(result.by_place, 0, 1),
        "All together": colorize(result.probability, 0, 1),
    }
    return {caption: show.encode(picture) for caption, picture in pictures.items()}
