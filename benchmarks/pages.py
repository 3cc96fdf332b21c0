"""Each page's first result, sliders and tabs, timed in a real browser beside a bare page."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from benchmarks.harness import Figure, large_collection, large_photo
from devkit.server import chromium, patched, serve, settle
from visrec.data import exports
from visrec.ui.site import LABS

BARE_PAGE = Path(__file__).with_name("bare_page.py")
STREAMLIT = (sys.executable, "-m", "streamlit", "run", str(BARE_PAGE), "--server.port")
STOPS = (0.35, 0.55, 0.15, 0.75, 0.45, 0.9, 0.25)  # along a slider
PHOTO_LABS = ("skin", "sky", "find-faces", "svd")
COLLECTION_LABS = ("objects", "scenes")
NO_NETWORK = "weights.is_available = lambda: False"

# Note when the pointer last acted, when the result first changed after that, when the page last
# changed, and when a viewer last drew.
STOPWATCH = """
addEventListener("pointerup", (event) => {
  Object.assign(window, { clicked: event.timeStamp, answered: 0 });
}, true);
const answer = (element) => {
  if (element?.closest(".st-key-result") && !element.closest(".stSlider"))
    window.answered ||= performance.now();
};
addEventListener("pointermove", (event) => { window.moved = event.timeStamp; }, true);
const note = () => { window.changed = performance.now(); };
const drew = () => { window.drawn = window.changed = performance.now(); };
document.addEventListener("load", ({ target }) => target.matches?.("img") && note(), true);
const pen = CanvasRenderingContext2D.prototype, put = pen.putImageData;
pen.putImageData = function (...given) { drew(put.apply(this, given)); };
new MutationObserver((changes) => {
  for (const { target, type } of changes) {
    const element = target.closest ? target : target.parentElement;
    if (type !== "attributes") answer(element);
    if (element?.closest(".viewer")) drew();
    else if (type !== "attributes" && element?.closest(".stMain")
      && !element.closest(".stSlider, .st-key-floating")) note();
  }
}).observe(document, {
  subtree: true, childList: true, characterData: true, attributeFilter: ["style"]
});
"""
FIRST_RESULT = """() => [...document.querySelectorAll(".st-key-lab .stColumn:first-child *")]
    .some((each) => each.naturalWidth || each.matches(".main-svg, .bars, .viewer > *"))"""


class Delay(NamedTuple):
    """Seconds from a click."""

    first: float  # until the result changes
    whole: float  # until the page has stopped changing


def figures() -> Iterator[Figure]:
    with chromium() as browser:
        with serve("--server.headless=true", command=STREAMLIT) as server:
            page = new_page(browser)
            page.goto(server.url)
            settle(page)
            bare = slider_delay(page, page.locator(".stSlider")).whole
            page.context.close()

        page, start = new_page(browser), time.perf_counter()
        with serve() as server:
            first_result(page, f"{server.url}/skin")
            launch = time.perf_counter() - start
            yield Figure("Launch to first result", f"{launch:.1f} s", "", "5 s", launch <= 5)
            page.context.close()
            server.wait_until_warm()
            for lab in LABS:
                yield from lab_figures(browser, server.url, lab.path, bare)

        # Without the network, which would go on describing so many pictures for minutes.
        with serve(command=patched("from visrec.data import weights", NO_NETWORK)) as server:
            pictures = large_collection(2000, quality=40)
            for path in COLLECTION_LABS:
                first_result(page := new_page(browser), f"{server.url}/{path}")
                settle(page)
                yield from with_upload(page, f"/{path}, 2,000 pictures", "set.zip", pictures, bare)
                seconds = slider_delay(
                    page, page.locator(".stSlider:visible", has_text="Bins").first
                ).whole
                yield Figure(
                    "… the whole page after new bins", f"{seconds:.2f} s", "", "1 s", seconds < 1
                )
                page.context.close()


def lab_figures(browser: Browser, url: str, path: str, bare: float) -> Iterator[Figure]:
    page = new_page(browser)
    first = first_result(page, f"{url}/{path}")
    yield Figure(f"**/{path}**: first result", f"{first:.1f} s", "", "2 s", first <= 2)
    settle(page)
    yield from sliders(page, "sample", bare)

    tabs = page.get_by_role("tab")
    delays = {
        tab.inner_text(): delay(page, tab.click).whole for tab in [*tabs.all()[1:], tabs.first]
    }
    slowest = max(delays, key=delays.__getitem__)
    yield Figure(f"slowest tab ({slowest})", f"{delays[slowest]:.1f} s")

    if path in PHOTO_LABS:
        photo = large_photo("sky/china.jpg" if path == "sky" else "people/mexico.webp", 48)
        yield from with_upload(page, "48 MP", "48.jpg", exports.jpeg(photo), bare)
    page.context.close()


def with_upload(page: Page, title: str, name: str, data: bytes, bare: float) -> Iterator[Figure]:
    start = time.perf_counter()
    page.locator("input[type=file]").first.set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )
    page.wait_for_function(f"document.body.innerHTML.includes({name!r})", timeout=300_000)
    settle(page, 300)
    idle = page.evaluate("performance.now() - changed") / 1000
    yield Figure(
        f"{title}: upload to the whole page", f"{time.perf_counter() - start - idle:.1f} s"
    )
    yield from sliders(page, title, bare)


def sliders(page: Page, title: str, bare: float) -> Iterator[Figure]:
    """The slowest slider that a viewer follows, and each of the other controls but the menus."""
    live, others = {}, {}
    for slider in page.locator(".st-key-lab .stSlider:visible").all():
        label = slider.locator("label").first.inner_text()
        if (seconds := drag_delay(page, slider)) is None:
            others[label] = slider_delay(page, slider)
        else:
            live[label] = seconds
    controls = page.locator(".st-key-controls")
    for switch in controls.locator(".stCheckbox label:visible").all():
        others[switch.inner_text()] = median_delay(page, [switch.click] * 4)
    for row in controls.locator(".stButtonGroup:visible").all():
        chosen = row.get_by_role("radio", checked=True).inner_text()
        other = row.get_by_role("radio", checked=False).first.inner_text()
        clicks = [row.get_by_role("radio", name=name, exact=True).click for name in (other, chosen)]
        others[other] = median_delay(page, clicks * 2)
    peer = f"bare page {1000 * bare:.0f} ms"
    if live:
        label = max(live, key=live.__getitem__)
        what, met = f"{title}: slowest drag ({label})", live[label] <= bare / 2
        yield Figure(what, f"{1000 * live[label]:.0f} ms", peer, "0.5x", met)
    for label, (first, whole) in others.items():
        times = f"{1000 * first:.0f} ms; the whole page {1000 * whole:.0f} ms"
        yield Figure(f"{title}: {label}", times, peer, "3x", first <= 3 * bare)


def drag_delay(page: Page, slider: Locator) -> float | None:
    """The median time from a move of the held slider until the viewers have drawn, if they do."""
    (first, *places), delays = places_on(slider), []
    page.mouse.move(*first)
    page.mouse.down()
    for place in places:
        page.mouse.move(*place)
        page.wait_for_timeout(150)
        delays.append(page.evaluate("(window.drawn ?? 0) - moved") / 1000)
    page.mouse.up()
    settle(page, 300)
    followed = [seconds for seconds in delays if seconds > 0]
    return statistics.median(followed) if followed else None


def slider_delay(page: Page, slider: Locator) -> Delay:
    return median_delay(page, [partial(page.mouse.click, *place) for place in places_on(slider)])


def median_delay(page: Page, clicks: Sequence[Callable[[], object]]) -> Delay:
    delays = [each for click in clicks if (each := delay(page, click)).whole > 0]
    return Delay(*np.median(delays or [Delay(np.nan, np.nan)], axis=0))


def places_on(slider: Locator) -> list[tuple[float, float]]:
    slider.scroll_into_view_if_needed()
    track, thumb = slider.bounding_box(), slider.get_by_role("slider").first.bounding_box()
    assert track
    assert thumb
    return [(track["x"] + at * track["width"], thumb["y"] + thumb["height"] / 2) for at in STOPS]


def delay(page: Page, action: Callable[[], object]) -> Delay:
    action()
    settle(page, 300)
    moments = page.evaluate("[(answered || changed) - clicked, changed - clicked]")
    return Delay(*(milliseconds / 1000 for milliseconds in moments))


def first_result(page: Page, url: str) -> float:
    start = time.perf_counter()
    page.goto(url)
    page.wait_for_function(FIRST_RESULT, polling=25)
    return time.perf_counter() - start


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(STOPWATCH)
    return page
