"""Use the app in a browser by the words on its screen, as the teacher's guide does."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Locator, Page, expect

from devkit.server import settle


class Teacher:
    """Every act waits until the page has answered."""

    def __init__(self, page: Page, data: Path) -> None:
        self.page = page
        self.data = data  # the public sets, which stand in for a class's own photos
        self.main = page.locator(".stMain")

    def open(self, lab: str) -> None:
        self.press("visrec", "link")
        self._click(self.page.locator(".st-key-cards").get_by_role("link", name=lab))

    def press(self, name: str, role: Any = "button") -> None:
        self._click(self.page.get_by_role(role, name=name).first)

    def tab(self, name: str) -> None:
        self.press(name, "tab")

    def pick(self, name: str) -> None:
        """One of several buttons in a row."""
        self.press(name, "radio")

    def choose(self, label: str, option: str) -> None:
        """From a menu."""
        menu = self.page.get_by_role("combobox", name=label).first
        menu.click()
        menu.fill(option)
        self._click(self.page.get_by_role("option", name=option).first)

    def switch(self, label: str) -> None:
        self._click(self.page.locator(".stCheckbox label", has_text=label).first)

    def slide(self, label: str, value: float) -> None:
        """For a slider with named stops, `value` counts them from 0."""
        slider = self.page.get_by_role("slider", name=label).first
        while (now := float(slider.input_value())) != value:
            slider.press("ArrowRight" if now < value else "ArrowLeft")
            assert float(slider.input_value()) != now, f"{label} stops at {now}"
        self.page.wait_for_timeout(300)  # a slider reports when the keys rest
        settle(self.page)

    @contextlib.contextmanager
    def dragging(self, label: str, share: float, which: int = 0) -> Iterator[None]:
        """Hold a slider at this share of its length, and let go when the block ends."""
        thumb = self.page.get_by_role("slider", name=label).nth(which)
        slider = self.page.locator(".stSlider").filter(
            has=self.page.get_by_role("slider", name=label)
        )
        slider.nth(which).scroll_into_view_if_needed()
        track, start = slider.nth(which).bounding_box(), thumb.locator("xpath=../..").bounding_box()
        assert track
        assert start
        y = start["y"] + start["height"] / 2
        self.page.mouse.move(start["x"] + start["width"] / 2, y)
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + share * track["width"], y, steps=4)
        yield
        self.page.mouse.up()
        settle(self.page)

    def canvas(self, key: str) -> np.ndarray:
        """The RGBA pixels of the first thing that a viewer paints."""
        self.page.wait_for_timeout(400)  # out of sight, it waits for the hand to rest
        shape, values = self.page.locator(f".st-key-viewer-{key} canvas").first.evaluate(
            """(c) => [[c.height, c.width, 4],
                       c.getContext("2d").getImageData(0, 0, c.width, c.height).data.join()]"""
        )
        return np.array(values.split(","), int).reshape(shape)

    def type(self, label: str, text: str) -> None:
        field = self.page.get_by_role("textbox", name=label).first
        field.fill(text)
        field.blur()
        settle(self.page)

    def upload(self, files: Path | Sequence[Path], place: int = 0, inside: str = ".stMain") -> None:
        self.page.locator(f"{inside} input[type=file]").nth(place).set_input_files(files)
        settle(self.page)

    def download(self, label: str) -> Path:
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=label).last.click()
        return started.value.path()

    def paint(self, kind: str, start: tuple[float, float], end: tuple[float, float]) -> None:
        """One stroke. Its ends are (x, y) as shares of the picture."""
        tools, canvas = self.page.locator(".tools"), self.page.locator(".stage canvas")
        if (mode := tools.locator(".mode")).get_attribute("aria-pressed") != "true":
            mode.click()
        tools.get_by_text(kind, exact=True).click()
        canvas.scroll_into_view_if_needed()
        box = canvas.bounding_box()
        assert box
        for (x, y), act in (start, self.page.mouse.down), (end, self.page.mouse.up):
            self.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=5)
            act()
        settle(self.page)

    def sees(self, *phrases: str) -> None:
        for phrase in phrases:
            expect(self.page.locator("body")).to_contain_text(phrase, use_inner_text=True)

    def reads(self, pattern: str) -> str:
        """The first group of a regular expression in the page's text."""
        for _ in range(100):  # a viewer unpacks its frames after the page has settled
            text = " ".join(self.main.inner_text().split())
            if found := re.search(pattern, text):
                return found[1]
            self.page.wait_for_timeout(200)
        raise AssertionError(f"{pattern} is not in: {text}")

    def chart(self, key: str) -> dict[str, Any]:
        """Each trace's y values, by its name."""
        plot = self.page.locator(f".st-key-chart-{key} .js-plotly-plot")
        plot.scroll_into_view_if_needed()  # a chart out of sight is not redrawn
        settle(self.page)
        return plot.evaluate(
            "(plot) => Object.fromEntries(plot._fullData.map((t) => [t.name, [...(t.y ?? [])]]))"
        )

    def _click(self, target: Locator) -> None:
        target.click()
        settle(self.page)
