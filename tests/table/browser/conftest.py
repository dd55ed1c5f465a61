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

# Playwright's profile turns off updates and telemetry. These stop the rest of Firefox's own traffic.
QUIET_FIREFOX = {
    "network.dns.disabled": True,  # the tests' servers need no name looked up
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "dom.push.connection.enabled": False,
    "browser.region.network.url": "",
}

expect.set_options(timeout=15_000)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_browsers"):
        metafunc.parametrize("engine", ["chromium", "firefox"])


@pytest.fixture
def engine():
    """FIGHTLOG_BROWSER=firefox runs there even the tests that are not marked `both_browsers`."""
    return os.environ.get("FIGHTLOG_BROWSER", "chromium")


@pytest.fixture(scope="session")
def chromium(lacking):
    """The headless shell is the same engine without a browser's own windows, and takes half the time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = next(filter(None, map(shutil.which, names)), None)
    return found or lacking("There is no Chromium on the PATH, so the browser tests were not run.")


@pytest.fixture(scope="session")
def firefox(lacking):
    found = shutil.which("firefox-esr") or shutil.which("firefox")
    return found or lacking("There is no Firefox on the PATH, so its tests were not run.")


@pytest.fixture(scope="module")
def playwright():
    """It is not kept for longer, since it holds this thread's event loop meanwhile."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def running_chromium(chromium, playwright):
    return playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@pytest.fixture(scope="module")
def running_firefox(firefox, playwright):
    """This channel drives an ordinary Firefox by WebDriver BiDi, where the default needs a patched one."""
    return playwright.firefox.launch(
        channel="moz-firefox", executable_path=firefox, firefox_user_prefs=QUIET_FIREFOX
    )


@pytest.fixture
def browser(request, engine):
    return request.getfixturevalue(f"running_{engine}")


@pytest.fixture
def most_runs(request):
    """Only the tests of forecasts need whole ones."""
    return None if request.path.name == "test_forecasts.py" else 10


@pytest.fixture
def visit(browser):
    """Opens a page. An error in its scripts, or a breach of its security policy, fails the test."""
    # The tests' own proxy has a certificate that nobody has signed.
    context, errors = (
        browser.new_context(viewport={"width": 1366, "height": 768}, ignore_https_errors=True),
        [],
    )
    context.set_default_timeout(15_000)

    def open_page(url, size=None):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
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
