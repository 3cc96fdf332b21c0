"""Draw the collage sample: bundled portraits of several sizes, pinned to a bundled scene.

python scripts/make_collage.py
"""

from PIL import Image, ImageDraw, ImageFont, ImageOps

from visrec.data.bundled import SAMPLES

SIZE = (960, 720)
BACKDROP = (205, 212, 220)

# A sample, the part of it to show, its height and top left corner in the collage, and its tilt.
PRINTS = [
    ("people/astronaut.jpg", (120, 10, 330, 270), 230, (40, 50), 4),
    ("faces/s22/01.png", (0, 0, 92, 112), 112, (285, 110), 0),
    ("outfits/anna/anna-1.gif", (42, 0, 92, 60), 170, (425, 90), -3),
    ("faces/s35/01.png", (0, 0, 92, 112), 84, (615, 125), 0),
    ("people/grace_hopper.jpg", (90, 10, 440, 450), 220, (730, 60), -5),
    ("outfits/calvrett/calvrett-jumping.gif", (66, 0, 116, 56), 170, (70, 380), -2),
    ("faces/s28/02.png", (0, 0, 92, 112), 140, (275, 330), 12),
    ("outfits/cassy/cassy-sitting-1.gif", (34, 0, 84, 58), 170, (470, 400), 3),
    ("faces/s31/01.png", (0, 0, 92, 112), 40, (665, 320), 0),
    ("outfits/marissa/marissa-sitting.gif", (34, 0, 84, 58), 170, (740, 390), 0),
]


def framed_print(name: str, part: tuple[int, int, int, int], height: int) -> Image.Image:
    """Part of a sample, with a white border, as RGBA."""
    source = Image.open(SAMPLES / name).convert("RGBA").crop(part)
    picture = Image.alpha_composite(Image.new("RGBA", source.size, BACKDROP), source)
    picture = ImageOps.scale(picture, height / picture.height, Image.Resampling.LANCZOS)
    framed = ImageOps.expand(picture, 5, "white")
    return ImageOps.expand(framed, 2, (0, 0, 0, 0))  # a clear rim keeps tilted edges smooth


def main() -> None:
    collage = Image.open(SAMPLES / "scenes/indoor/chalkboard.jpg").convert("RGB").resize(SIZE)
    for name, part, height, corner, tilt in PRINTS:
        picture = framed_print(name, part, height)
        picture = picture.rotate(tilt, Image.Resampling.BICUBIC, expand=True)
        collage.paste(picture, corner, picture)
    label = "A collage of separate pictures"
    font = ImageFont.load_default(30)
    ImageDraw.Draw(collage).text((SIZE[0] / 2, SIZE[1] - 45), label, "white", font, anchor="mm")
    collage.thumbnail((900, 900), Image.Resampling.LANCZOS)
    collage.save(SAMPLES / "people/collage.jpg", quality=90)


if __name__ == "__main__":
    main()
