"""Real Chromium. A page fails its test if its console shows an error."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import chromium_path

PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(name="browser", scope="module")
def chromium():
    """Not for the session: its event loop would keep the async tests from running."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@pytest.fixture(name="page")
def watched_page(browser):
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.on("console", lambda message: _is_fault(message) and errors.append(message.text))
        page.on(
            "dialog",
            lambda dialog: dialog.accept() if dialog.type == "confirm" else errors.append(dialog),
        )
        yield page
    assert errors == []


def _is_fault(message):
    """The browser also logs the API's refusals and a lost server, which a page must deal with."""
    is_refusal = "/api/" in message.location["url"] and "status of 4" in message.text
    is_lost = "net::ERR_" in message.text or message.text.startswith("WebSocket connection")
    return message.type == "error" and not is_refusal and not is_lost
