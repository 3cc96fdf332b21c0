"""Film the animation that opens the README: python -m scripts.make_tour"""

import io
from collections.abc import Iterator
from pathlib import Path

import PIL.Image
from playwright.sync_api import Page

from devkit import lecture
from devkit.server import chromium, patched, serve, settle
from devkit.teacher import Teacher

TOUR = Path(__file__).parents[1] / "docs/pictures/tour.webp"
FRAME_MS, REST_MS = 160, 1100


def drag(page: Page, label: str, shares: list[float]) -> Iterator[None]:
    for share in shares:
        with Teacher(page, Path()).dragging(label, share):
            yield


def play(page: Page, title: str, stops: list[int]) -> Iterator[None]:
    selector = next(selector for name, selector in lecture.screens(page) if title in name)
    player = page.locator(f"{selector} .player input")
    for stop in stops:
        player.fill(str(min(stop, int(player.get_attribute("max") or 0))))
        player.blur()
        yield


def main() -> None:
    frames, durations = [], []
    with serve(command=patched()) as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        shares = [0.08, 0.12, 0.16, 0.2, 0.25, 0.3, 0.36, 0.42, 0.5, 0.42, 0.33, 0.25]
        scenes = {
            "skin": drag(page, "threshold", shares),
            "sky?present=1": play(page, "Find k colors", [*range(10), 12, 15, 20, 99]),
            "eigenfaces?present=1": play(page, "Build up", [*range(8), 10, 15, 20, 30, 50, 999]),
        }
        for path, scene in scenes.items():
            page.goto(f"{server.url}/{path}")
            settle(page)
            for _ in scene:
                frames.append(PIL.Image.open(io.BytesIO(page.screenshot())).resize((1024, 576)))
                durations.append(FRAME_MS)
            durations[-1] = REST_MS
    frames[0].save(TOUR, save_all=True, append_images=frames[1:], duration=durations, quality=75)


if __name__ == "__main__":
    main()
