"""Results a second from a running camera, as Chromium draws them, with both quick rungs."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Figure
from devkit.film import browser_with_film
from devkit.server import chromium, patched, serve, settle
from visrec.ui.pickers.camera import RUNS_IN
from visrec.ui.site import BY_PATH

SECONDS = 10
TARGET = 5
COUNT_RESULTS = """(scene, seconds) => new Promise((resolve) => {
  let count = 0;
  new MutationObserver(() => count++).observe(scene, { childList: true });
  setTimeout(() => resolve(count), 1000 * seconds);
})"""


def figures() -> Iterator[Figure]:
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
