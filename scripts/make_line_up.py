"""Draw the line-up sample: seven `outfits` cut-outs from light to dark skin, and their skin mask.

    python scripts/make_line_up.py

The outlines are model-labelled. No shipped model is fitted on these people.
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from visrec.data.bundled import SAMPLES

ZOOM = 3
WIDTH, ROW_HEIGHT, MARGIN = 410, 96, 8
BACKDROP = (196, 206, 216)

# Polygons around the skin, as "x,y" corners in the cut-out's own pixels. Where skin meets
# the transparent ground a polygon may run wide: the cut-out's edge trims it.
TOP_ROW = {
    "mako/mako-stop.gif": [
        "27,10 33,8 39,8 41,13 42,17 45,17 44,22 42,25 41,30 37,31 33,28 28,24 26,17",
        "0,12 25,12 25,29 24,33 30,35 34,35 34,38 26,39 22,41 16,40 0,40",
        "80,20 92,20 92,41 86,39 82,34",
    ],
    "anjuli/anjuli-1.gif": [
        "45,13 49,11 54,12 59,15 63,18 63,28 59,34 56,39 50,39 47,33 44,26 43,18",
    ],
    "jodi/jodi1.gif": [
        "54,8 57,5 62,5 65,8 67,12 66,19 64,22 65,28 57,29 54,22 52,17",
        "0,20 52,20 52,26 48,30 46,38 0,38",
        "68,21 110,21 110,43 71,43 70,30 68,27",
        "53,58 68,58 66,60 55,60",
    ],
    "cassy/cassy-dancing-4.gif": [
        "31,24 35,20 42,19 46,23 47,32 45,37 44,40 48,44 52,50 52,54 47,57 40,56 33,53 29,48"
        " 27,44 33,41 36,42 34,36 31,32",
        "47,39 50,33 110,0 116,0 116,14 56,47 53,47",
        "25,45 28,50 30,54 26,57 22,58 12,73 17,80 14,86 0,80 0,68 20,44",
        "31,90 37,94 42,97 36,96 30,96 28,95",
    ],
}
BOTTOM_ROW = {
    "dan/dan2.gif": [
        "43,19 47,17 52,19 55,25 54,30 50,32 48,36 43,36 42,30",
        "60,34 61,41 58,46 53,49 48,45 54,42 58,39",
        "0,50 12,50 14,68 24,70 29,65 31,68 38,70 38,74 26,85 0,85",
        "95,41 108,45 118,68 111,70 100,57 93,54",
        "110,72 117,70 121,72 121,82 110,82",
    ],
    "referee/referee2.gif": [
        "35,18 38,15 51,15 55,19 50,29 44,32 38,32 32,28 29,24 33,23",
        "5,67 12,68 17,69 16,82 15,96 5,96",
        "58,67 65,63 74,90 68,91 62,82",
        "70,94 75,92 80,96 70,96",
    ],
    "calvrett/calvrett-jumping.gif": [
        "84,10 88,7 96,7 99,11 100,20 98,28 92,30 86,28 83,20",
        "0,4 53,20 53,38 0,26",
        "129,24 155,0 168,0 168,22 142,40 129,40",
    ],
}


def cut_out(name: str, outlines: list[str]) -> tuple[Image.Image, Image.Image]:
    """A person from the waist up, enlarged, as RGBA; and the mask of their skin."""
    pixels = np.array(Image.open(SAMPLES / "outfits" / name).convert("RGBA"))[:ROW_HEIGHT]
    red, green, blue = np.moveaxis(pixels[..., :3].astype(int), -1, 0)
    green_screen = (green > red + 25) & (green > blue + 25)
    pixels[green_screen] = 0
    size = (pixels.shape[1] * ZOOM, pixels.shape[0] * ZOOM)
    person = Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)

    outlined = Image.new("L", size)
    for outline in outlines:
        corners = [int(value) * ZOOM for value in outline.replace(",", " ").split()]
        ImageDraw.Draw(outlined).polygon(corners, fill=255)
    opaque = np.array(person)[..., 3] > 127
    skin = Image.fromarray((np.array(outlined) > 0) & opaque)
    box = person.getbbox()
    return person.crop(box), skin.crop(box)


def line_up() -> tuple[Image.Image, Image.Image]:
    """The picture and its mask."""
    size = (WIDTH * ZOOM, 2 * (ROW_HEIGHT + MARGIN) * ZOOM)
    picture, mask = Image.new("RGB", size, BACKDROP), Image.new("1", size)
    for index, row in enumerate([TOP_ROW, BOTTOM_ROW], start=1):
        people = [cut_out(name, outlines) for name, outlines in row.items()]
        gap = (picture.width - sum(person.width for person, _ in people)) // (len(people) + 1)
        left = gap
        for person, skin in people:
            corner = (left, index * picture.height // 2 - person.height)
            picture.paste(person, corner, person)
            mask.paste(skin, corner)
            left += person.width + gap
    return picture, mask


def main(folder: Path = SAMPLES / "people") -> None:
    picture, mask = line_up()
    picture.save(folder / "line-up.webp", quality=95)
    (folder / "masks").mkdir(exist_ok=True)
    mask.save(folder / "masks" / "line-up.png", optimize=True)


if __name__ == "__main__":
    main()
