import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from fightlog import Fight
from tests.support import ROOT, play
from tests.table.browser.gm import GM

AXE = ROOT / "node_modules/axe-core/axe.min.js"
RUN = """async (options) => (await axe.run({ ...options, resultTypes: ["violations"] })).violations
  .map(({ id, nodes: [first] }) => [id, first.html, first.failureSummary])"""
WIDTHS = """[...document.querySelectorAll("html, dialog[open], #turn, #combatants, #field")]
  .map((each) => each.scrollWidth - each.clientWidth)"""

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def lacking():
    """Where the browser tests are needed, as in CI, a missing tool fails them."""
    return pytest.fail if os.environ.get("FIGHTLOG_NEEDS_BROWSER") else pytest.skip


@pytest.fixture(scope="session")
def chromium(lacking):
    """The headless shell is the same engine without a browser's own windows, and takes half the time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    return found or lacking("There is no Chromium on the PATH, so the browser tests were not run.")


@pytest.fixture(scope="module")
def browser(chromium):
    """It is not kept for longer, since Playwright holds this thread's event loop meanwhile."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture
def most_runs(request):
    """Only the tests of forecasts need whole ones."""
    return None if request.path.name == "test_forecasts.py" else 10


@pytest.fixture
def visit(browser):
    """Opens a page. An error in its scripts, or a breach of its security policy, fails the test."""
    context, errors = browser.new_context(viewport={"width": 1366, "height": 768}), []
    context.set_default_timeout(15_000)

    def open_page(url, size=None):
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        if size:
            page.set_viewport_size({"width": size[0], "height": size[1]})
        page.goto(url)
        return page

    yield open_page
    context.close()
    assert not errors


@pytest.fixture
def screen(tmp_path, serve, visit):
    """The GM screen, on a new file in which these lines have been played."""

    def open_screen(*parts, size=None):
        with Fight.open(path := tmp_path / "tonight.fight") as fight:
            play(*parts, fight=fight)
        server = serve(path)
        gm = GM(visit(server.url, size), path, server)
        expect(gm.page.locator("#undo")).to_be_attached()
        return gm

    return open_screen


@pytest.fixture
def check(lacking):
    """That axe finds no violation on a page, light or dark, and that nothing scrolls sideways."""
    if not AXE.exists():
        lacking("axe-core is not installed, so the accessibility tests were not run. It needs npm.")

    def check_page(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8"))
        # Contrast is all that depends on the theme.
        for scheme, options in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate(RUN, options) == [], scheme
        assert max(page.evaluate(WIDTHS)) <= 0

    return check_page
