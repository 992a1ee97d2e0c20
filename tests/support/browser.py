"""Real browsers. A page fails its test if its console shows an error."""

import asyncio
from contextlib import contextmanager
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import chromium_path, firefox_path, needs_firefox

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)

_FIREFOX = {
    # Playwright loses track of a page that comes back from the back-forward cache.
    "browser.sessionhistory.max_total_viewers": 0,
    "dom.ipc.processPrelaunch.enabled": False,
}

in_both_browsers = pytest.mark.parametrize(
    "page", ["chromium", pytest.param("firefox", marks=needs_firefox)], indirect=True
)
"""For a main path: its `page` is Chromium's, and then Firefox's."""


class _Browsers:
    """Each browser is launched once in a run, since that takes seconds."""

    def __init__(self):
        self._playwright = sync_playwright().start()
        self._loop = asyncio.get_running_loop()
        self.launch = cache(self._launch)

    @contextmanager
    def in_use(self):
        """Playwright leaves its loop marked as running, which would stop the async tests."""
        asyncio._set_running_loop(self._loop)
        try:
            yield
        finally:
            asyncio._set_running_loop(None)

    def close(self):
        with self.in_use():
            self._playwright.stop()

    def _launch(self, name):
        if name == "chromium":
            return self._playwright.chromium.launch(
                executable_path=chromium_path(), args=["--disable-gpu"]
            )
        # The system's own Firefox, which this channel drives by WebDriver BiDi.
        return self._playwright.firefox.launch(
            channel="moz-firefox", executable_path=firefox_path(), firefox_user_prefs=_FIREFOX
        )


@cache
def _browsers(config):
    config.add_cleanup((browsers := _Browsers()).close)
    return browsers


@pytest.fixture(name="launch")
def launcher(pytestconfig):
    with (browsers := _browsers(pytestconfig)).in_use():
        yield browsers.launch


@pytest.fixture(name="browser")
def chromium(launch):
    return launch("chromium")


@pytest.fixture(name="page")
def watched_page(launch, request):
    with new_page(launch(getattr(request, "param", "chromium"))) as page:
        yield page


@contextmanager
def new_page(browser, **options):
    """With storage of its own, as on another machine."""
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: _is_fault(message) and errors.append(message.text))
        page.on(
            "dialog",
            lambda dialog: dialog.accept() if dialog.type == "confirm" else errors.append(dialog),
        )
        yield page
    assert errors == []


def assert_accessible(page):
    """By all of axe-core's default rules, for the page as it looks now."""
    found = Axe().run(page)
    assert not found.violations_count, f"{page.url}\n{found.generate_report()}"


def tab_to(page, target, most=80):
    """Reach a locator's element by the Tab key alone."""
    for _ in range(most):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"{most} presses of Tab do not reach {target}.")


def _is_fault(message):
    """The browser also logs the API's refusals and a lost server, which a page must deal with."""
    is_refusal = "/api/" in message.location["url"] and "status of 4" in message.text
    signs = "net::ERR_", "status of 502", "status of 503", "ws://"
    is_lost = any(sign in message.text for sign in signs)
    return message.type == "error" and not is_refusal and not is_lost
