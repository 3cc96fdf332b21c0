"""Draw the home page's cards from real results: `python -m scripts.make_cards`.

It needs the pretrained network: `visrec download network`.
"""

from collections.abc import Sequence

import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont, ImageOps

from visrec import faces, objects, read_collection, read_image, recipes, scenes, skin, sky, svd
from visrec.core.classifier import Classifier
from visrec.data import exports
from visrec.data.arrays import Image, as_rgb
from visrec.data.bundled import SAMPLES
from visrec.data.collection.items import Collection
from visrec.data.images import read_mask
from visrec.plots import style
from visrec.plots.overlays import outline, overlay
from visrec.ui.kit.components import FRONTEND
from visrec.ui.labs.faces.plots import signed

WIDTH, HEIGHT = 480, 320
INK, FONT = "#1f1d2b", ImageFont.load_default(28)


def main() -> None:
    astronaut = read_image(SAMPLES / "people/astronaut.jpg")
    collage = read_image(SAMPLES / "people/collage.jpg")
    islands = read_image(SAMPLES / "scenes/open_landscape/hill.jpg")
    hillside = read_image(SAMPLES / "sky/aitzgorri.jpg")
    sky_model = sky.fit([hillside], [read_mask(SAMPLES / "sky/masks/aitzgorri.png")])
    things, places, att = (
        read_collection(SAMPLES / name) for name in ("things", "scenes", "faces")
    )
    face_model = faces.fit(att.train.images, att.train.labels)
    eigenfaces = faces.fit_eigenfaces(att.train.images, 8)
    pagoda = svd.compress(read_image(SAMPLES / "sky/china.jpg"))
    band = read_image(SAMPLES / "people/mexico.webp")

    cards = {
        "classic": sheet([overlay(band, skin.textbook().segment(band))]),
        "refined": sheet([overlay(band, skin.segment(band))]),
        "pretrained": sheet([overlay(band, skin.segment_pretrained(band))]),
        "skin": sheet([overlay(astronaut, skin.segment(astronaut))[:270, 30:430]]),
        "sky": sheet([overlay(islands, sky_model.segment(islands), (255, 0, 200), 0.5)]),
        "objects": named(
            objects.fit(things.train.images, things.train.labels), things.test, [0, 20, 24, 32], 2
        ),
        "scenes": named(
            scenes.fit(places.train.images, places.train.labels), places.test, [0, 5, 6, 9], 2
        ),
        "eigenfaces": sheet(
            [signed(v.reshape(eigenfaces.shape)) for v in eigenfaces.components], 4
        ),
        "recognize": named(face_model, att.test, [5, 47, 108, 156, 171, 66], 3),
        "verify": claims(face_model, att.test, [20, 60]),
        "find-faces": sheet([outline(collage, faces.find(collage))[: len(collage) * 8 // 9]]),
        "recipes": cuisines("coconut milk, limes, fish sauce"),
        "svd": sheet(
            [pagoda.approximation(k) for k in (1, 5, 15, 60)], 2, ["k = 1", "5", "15", "60"]
        ),
    }
    for path, card in cards.items():
        (FRONTEND / "cards" / f"{path}.jpg").write_bytes(exports.jpeg(np.asarray(card), 82))


def sheet(
    pictures: Sequence[Image], columns: int = 1, labels: Sequence[str] = ()
) -> PIL.Image.Image:
    """Pictures in a grid that fills the card, each with its label in a corner."""
    card = PIL.Image.new("RGB", (WIDTH, HEIGHT))
    draw, size = ImageDraw.Draw(card), (WIDTH // columns, HEIGHT * columns // len(pictures))
    for index, picture in enumerate(pictures):
        left, top = index % columns * size[0], index // columns * size[1]
        card.paste(ImageOps.fit(PIL.Image.fromarray(as_rgb(picture)), size), (left, top))
        if labels:
            corner = (left + 8, top + size[1] - 34)
            right = draw.textbbox(corner, labels[index], FONT)[2] + 8
            draw.rectangle((left, corner[1] - 2, right, top + size[1] - 1), INK)
            draw.text(corner, labels[index], "white", FONT)
    return card


def named(model: Classifier, test: Collection, chosen: list[int], columns: int) -> PIL.Image.Image:
    """Test pictures with the names that the model gives them."""
    pictures = [test.images[index] for index in chosen]
    return sheet(
        pictures, columns, [match.label.replace("_", " ") for match in model.classify(pictures)]
    )


def claims(model: Classifier, test: Collection, chosen: list[int]) -> PIL.Image.Image:
    """Faces that all claim to be the first one's person."""
    pictures, name = [test.images[index] for index in chosen], test.labels[chosen[0]]
    accepted = model.scores(pictures)[:, model.classes.index(name)] >= model.threshold
    return sheet(pictures, len(pictures), [f"{name}? {'Yes' if yes else 'No'}" for yes in accepted])


def cuisines(ingredients: str) -> PIL.Image.Image:
    """Bars of each cuisine's probability for a dish."""
    ranking = recipes.kaggle_fit().models["logistic"].explain(ingredients).ranking
    card = PIL.Image.new("RGB", (WIDTH, HEIGHT), INK)
    draw = ImageDraw.Draw(card)
    draw.text((24, 22), ingredients, "white", FONT)
    for row, (cuisine, share) in enumerate(list(ranking.items())[:4]):
        top, length = 86 + 56 * row, 276 * share / max(ranking.values())
        draw.text((24, top + 2), cuisine, "white", FONT)
        draw.rectangle((180, top, 180 + length, top + 36), style.GRAY if row else style.ORANGE)
    return card


if __name__ == "__main__":
    main()
