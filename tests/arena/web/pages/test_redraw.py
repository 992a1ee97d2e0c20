"""Redrawing a part of a page, in a real browser."""

import pytest

from tests.support.needs import needs_chromium

pytestmark = needs_chromium

DRAW = """async (markup) => {
  const { redraw } = await import("arena/common/redraw.js");
  const fresh = Object.assign(document.createElement("div"), { innerHTML: markup });
  redraw(document.querySelector("#main"), ...fresh.childNodes);
}"""


@pytest.fixture
def draw(server, page):
    page.goto(f"{server.url}/competitions")
    return lambda markup: page.evaluate(DRAW, markup)


def focused(page):
    return page.evaluate("document.activeElement.id || document.activeElement.textContent")


def test_the_same_content_keeps_its_elements(draw, page):
    draw("<input id=typed>")
    page.fill("#typed", "kept")
    draw("<input id=typed>")
    assert page.input_value("#typed") == "kept"


def test_the_focus_goes_to_the_same_id_or_link_and_else_to_the_container(draw, page):
    draw("<button id=b>B</button>")
    page.focus("#b")
    draw("<button id=a>A</button><button id=b>B</button><a href=/x>old</a>")
    assert focused(page) == "b"
    page.focus("[href='/x']")
    draw("<a href=/y>other</a><a href=/x>new</a>")
    assert focused(page) == "new"
    draw("<a href=/y>other</a>")
    assert focused(page) == "main"


def test_open_details_and_sideways_scrolling_survive(draw, page):
    rest = "<details id=d><summary>S</summary></details><div class=scrolls><svg width=9999>"
    draw(f"<p>1</p>{rest}")
    page.click("#d summary")
    page.evaluate("document.querySelector('.scrolls').scrollLeft = 50")
    draw(f"<p>2</p>{rest}")
    assert page.inner_text("#main p") == "2"
    assert page.get_attribute("#d", "open") == ""
    assert page.evaluate("document.querySelector('.scrolls').scrollLeft") == 50
