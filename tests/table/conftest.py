import os
import re
import shutil
import subprocess

import pytest

from tests.support import PROGRAM


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not chromium:
        missing = pytest.fail if os.environ.get("FIGHTLOG_NEEDS_BROWSER") else pytest.skip
        missing("There is no Chromium on the PATH, so the browser tests were not run.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a page. An error in its scripts, or a breach of its security policy, fails the test."""
    context, errors = browser.new_context(viewport={"width": 1366, "height": 768}), []
    context.set_default_timeout(15_000)

    def open_page(url):
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
        page.goto(url)
        return page

    yield open_page
    context.close()
    assert not errors


class Server:
    def __init__(self, path, port=0, stderr=None):
        command = [*PROGRAM, "serve", path, "--port", str(port), "--no-browser"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8")
        self.url, self.port = re.search(
            r"(http://127\.0\.0\.1:(\d+))/", self.process.stdout.readline()
        ).groups()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=20)


@pytest.fixture
def serve():
    servers = []

    def start(path, port=0, stderr=None):
        servers.append(Server(path, port, stderr))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
