"""The parts of the game viewer that many tests look at."""

from playwright.sync_api import expect


def expect_move(page, number):
    expect(page.locator("#viewer")).to_have_attribute("data-at", str(number))


def status(page):
    return page.locator("#viewer [data-part=status]")
