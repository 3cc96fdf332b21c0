"""Results a second from a running camera, as Chromium draws them, with both quick rungs."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.harness import Figure
from devkit.film import browser_with_film
from devkit.server import chromium, patched, serve, settle
from devkit.visitor import Visitor
from visrec import read_image
from visrec.data import exports
from visrec.data.arrays import resize
from visrec.data.bundled import SAMPLES
from visrec.ui.pickers.camera import RUNS_IN
from visrec.ui.site import BY_PATH

SECONDS = 10
TARGET = 5
CLASS = 30
COUNT_RESULTS = """(scene, seconds) => new Promise((resolve) => {
  let count = 0;
  new MutationObserver(() => count++).observe(scene, { childList: true });
  setTimeout(() => resolve(count), 1000 * seconds);
})"""


def figures() -> Iterator[Figure]:
    yield from one_camera()
    yield from a_class()


def a_class() -> Iterator[Figure]:
    """Thirty cameras in Skin, whose frames cost the most, and one more visitor moving a slider."""
    frame = exports.jpeg(resize(read_image(SAMPLES / "people/astronaut.jpg")[:288], 180, 320))
    with serve(command=patched()) as server, ThreadPoolExecutor(CLASS) as threads:
        reader, *class_ = (Visitor(server.url, "skin", "tab=Download") for _ in range(1 + CLASS))
        for each in class_:
            each.press("Camera")

        def slide_until(end: float) -> float:
            """The median milliseconds to a new page."""
            times: list[float] = []
            while (start := time.perf_counter()) < end:
                reader.move_slider(10 + len(times) % 40)
                times.append(time.perf_counter() - start)
            return 1000 * statistics.median(times)

        def film_until(end: float, visitor: Visitor) -> int:
            results = 0
            while visitor.post("frame", frame).ok and time.perf_counter() < end:
                results += 1
            return results

        quiet = slide_until(time.perf_counter() + SECONDS)
        end = time.perf_counter() + SECONDS
        results = threads.map(partial(film_until, end), class_)
        busy, rate = slide_until(end), sum(results) / CLASS / SECONDS
    yield Figure(f"{CLASS} cameras in Skin, results a second for each", f"{rate:.2f}")
    yield Figure("A page drawn again beside them", f"{busy:.0f} ms", f"with none {quiet:.0f} ms")


def one_camera() -> Iterator[Figure]:
    with (
        serve(command=patched()) as server,
        chromium() as plain,
        tempfile.TemporaryDirectory() as folder,
    ):
        page = browser_with_film(plain, Path(folder)).new_page()
        for lab in RUNS_IN:
            page.goto(f"{server.url}/{lab}")
            settle(page)
            page.locator(".st-key-booth button").click()
            settle(page)
            rate = page.locator(".panes .scene").last.evaluate(COUNT_RESULTS, SECONDS) / SECONDS
            what = f"{BY_PATH[lab].title}, results a second from a 1280x720 camera"
            yield Figure(what, f"{rate:.1f}", "", f"at least {TARGET}", rate >= TARGET)
