import pytest
from playwright.sync_api import expect

from devkit.server import CHROMIUM, VISREC, chromium, patched, serve, settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium: put `chromium` on PATH, or set VISREC_CHROMIUM")
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser, pytestconfig):
    is_one_flow = pytestconfig.option.markexpr == "not slow"  # not worth warming up every lab
    with serve(command=patched() if is_one_flow else VISREC) as started:
        yield started


@pytest.fixture
def visit(browser, server):
    """Open a path as a new visitor. No page may crash or ask anything of another host."""
    pages, requests = [], []

    def open_page(path, at=server.url, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        page = context.new_page()
        page.set_default_timeout(30_000)
        page.on("request", lambda request: requests.append((request.url, at)))
        pages.append(page)
        page.goto(f"{at}/{path}")
        settle(page)
        return page

    yield open_page
    crashes = sum(page.locator(".stException").count() for page in pages if not page.is_closed())
    for page in pages:
        page.context.close()
    assert crashes == 0, server.log.read_text()
    assert [url for url, at in requests if not url.startswith((at, "data:", "blob:"))] == []


def pytest_collection_modifyitems(items):
    for item in items:
        if "visit" in item.fixturenames and not item.get_closest_marker("quick"):
            item.add_marker("slow")
