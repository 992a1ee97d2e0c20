"""A replay in a notebook's cell, in a real browser."""

import re

from playwright.sync_api import expect

import arena
from tests.support.browser import new_page
from tests.support.needs import needs_chromium

pytestmark = needs_chromium

MARKUP = "\"'></iframe></script><img src=x onerror=alert(1)>"


def played(seed):
    game = arena.play("random", "greedy", boxes="2x2", seed=seed)
    game.players[0].name = MARKUP
    return game


def show(page, *outputs):
    """As Jupyter does it: by `innerHTML`, into a page that has loaded."""
    page.set_content("<main></main>")
    page.evaluate("html => document.querySelector('main').innerHTML = html", "".join(outputs))


def test_two_replays_step_each_by_itself_and_names_stay_text(page):
    analysis = arena.analyze(played(2))
    show(page, played(1)._repr_html_(), analysis._repr_html_())
    first, second = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    expect(first.locator("#viewer")).to_have_attribute("data-at", "12")
    expect(second.locator("#viewer")).to_have_attribute("data-at", str(analysis.losing_move))
    expect(page.locator("img:visible")).to_have_count(0)

    first.get_by_label("First move").click()
    page.keyboard.press("ArrowRight")
    expect(first.locator("#viewer")).to_have_attribute("data-at", "1")
    expect(second.locator("#viewer")).to_have_attribute("data-at", str(analysis.losing_move))
    expect(first.locator(".name").first).to_have_text(MARKUP)
    expect(second.locator("[data-part=verdict]")).to_have_text(analysis.verdict)
    for frame in page.frames[1:]:
        frame.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight")


def test_where_scripts_are_off_or_stripped_it_is_a_picture(page, browser):
    output = played(1)._repr_html_()
    show(page, re.sub("(?s)<iframe.*</iframe>", "", output))
    with new_page(browser, java_script_enabled=False) as without_scripts:
        without_scripts.set_content(output)
        for each in (page, without_scripts):
            expect(each.get_by_alt_text("The final position")).to_be_visible()
            assert each.get_by_alt_text("The final position").bounding_box()["width"] == 160
            expect(each.locator("strong")).to_contain_text(MARKUP)
