"""Walk through a lab in presenter mode, and audit each screen."""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from devkit.server import settle

_AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")


def position(page: Page) -> tuple[int, int]:
    """The screen's number, and how many there are."""
    place, count = page.locator(".position").inner_text().split("/")
    return int(place), int(count)


def screens(page: Page) -> Iterator[tuple[str, str]]:
    """Show each screen in turn, and give its title and its CSS selector."""
    page.locator(".position", has_text="/").wait_for()
    page.keyboard.press("Home")
    _, count = position(page)
    for place in range(1, count + 1):
        selector = f"[class*=st-key-screen-{place}-]" if place < count else ".st-key-result"
        page.wait_for_function(
            "(frame) => !document.querySelector(`${frame} div[role=figure]:empty`)", arg=selector
        )
        settle(page)
        title = page.locator(f"{selector} h3").first.inner_text() if place < count else "Result"
        yield f"{place}/{count} {title}", selector
        page.keyboard.press("PageDown")


def problems(page: Page, selector: str, least: float = 22) -> list[str]:
    """Text under `least` pixels, and whatever scrolls or overlaps."""
    return page.evaluate(_AUDIT, {"selector": selector, "least": least})
