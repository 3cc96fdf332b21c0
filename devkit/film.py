"""A browser whose camera plays a film, for tests and benchmarks of the running camera."""

from pathlib import Path

from playwright.sync_api import Browser

from devkit.server import CHROMIUM, CHROMIUM_FLAGS
from visrec import read_image
from visrec.data import exports
from visrec.data.arrays import resize
from visrec.data.bundled import SAMPLES

FRAMES = 60  # two seconds


def write_film(path: Path) -> Path:
    """Motion JPEG, 1280 x 720: a pan back and forth over the astronaut's portrait."""
    portrait = resize(read_image(SAMPLES / "people/astronaut.jpg"), 1520, 1520)
    lefts = (8 * abs(frame - FRAMES // 2) for frame in range(FRAMES))
    path.write_bytes(b"".join(exports.jpeg(portrait[:720, x : x + 1280], 80) for x in lefts))
    return path


def browser_with_film(like: Browser, folder: Path) -> Browser:
    flag = f"--use-file-for-fake-video-capture={write_film(folder / 'film.mjpeg')}"
    return like.browser_type.launch(executable_path=CHROMIUM, args=[*CHROMIUM_FLAGS, flag])
