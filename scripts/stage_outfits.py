"""Make the `staged` sample: outfits pasted on the sample scenes, each with a five-line sidecar.

Run from the repository: python -m scripts.stage_outfits
"""

import random

from PIL import Image

from visrec.data.bundled import SAMPLES

SIZE = (256, 192)
PEOPLE = ("anjuli", "anna", "calvrett", "cassy", "dan", "mako")
POSES = 3
KEYWORDS = {
    "buildings": "outside, building",
    "indoor": "inside, manufactured",
    "open_landscape": "outside",
    "woods_garden": "outside, plant",
}


def main() -> None:
    chance = random.Random(0)
    scenes = chance.sample(sorted((SAMPLES / "scenes").glob("*/*.jpg")), len(PEOPLE) * POSES)
    folder = SAMPLES / "staged"
    folder.mkdir(exist_ok=True)
    for person in PEOPLE:
        for pose in sorted((SAMPLES / "outfits" / person).glob("*.gif"))[:POSES]:
            scene = scenes.pop()
            picture = Image.open(scene).convert("RGB").resize(SIZE, Image.Resampling.LANCZOS)
            cutout = Image.open(pose).convert("RGBA")
            cutout = cutout.crop(cutout.getbbox())
            cutout.thumbnail((SIZE[0] // 2, chance.randint(150, 180)), Image.Resampling.LANCZOS)
            left, top = chance.randint(4, SIZE[0] - cutout.width - 4), SIZE[1] - cutout.height - 4
            picture.paste(cutout, (left, top), cutout)

            path = folder / f"staged-{len(PEOPLE) * POSES - len(scenes):02}.jpg"
            picture.save(path, quality=56, optimize=True)
            sidecar = [
                path.name,
                person,
                f"people, single-object, {KEYWORDS[scene.parent.name]}",
                f"{left} {top} {left + cutout.width} {top + cutout.height}",
                f"Staged: {pose.name} pasted on {scene.name}. The box is left, top, right, bottom.",
            ]
            path.with_suffix(".txt").write_text("\n".join(sidecar) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
