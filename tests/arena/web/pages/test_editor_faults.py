"""A beginner's first mistakes in the editor, and its help with indentation."""

import pytest
from playwright.sync_api import expect

from tests.support.bots import FIRST_LINE
from tests.support.editor import expect_code, type_code
from tests.support.needs import needs_chromium, needs_sandbox

pytestmark = [needs_chromium, needs_sandbox]


def run(server, source):
    body = {"source": source, "opponent": "random", "seat": 0}
    return server.request("POST", "/api/runs", json=body).json()


@pytest.mark.parametrize(
    ("source", "cause", "line"),
    [
        ("x = 1\ndef calculate_move():\n    pass", "takes no gamestate", 2),
        ("x = 1\ndef calculate_move(g)\n    pass", "SyntaxError", 2),
        (f"{FIRST_LINE}while True:\n    print(1)", "never ends", 3),
        (f"{FIRST_LINE}n = 0\nwhile n < 9: pass", "Not ready within 5 s", 4),
    ],
)
def test_a_draft_that_does_not_load_is_told_so_with_its_line(server, source, cause, line):
    result = run(server, source)
    assert cause in result["error"] and result["line"] == line
    assert result["replay"]["outcome"].endswith("did not load.")
    assert "/" not in result["error"].replace("/bot/", "") and "--" not in result["error"]


def test_the_first_invalid_move_has_a_line(server):
    once = "    if not persistentData.setdefault(0, 0):\n        persistentData[0] = 1; return 7\n"
    assert run(server, FIRST_LINE.replace("    return", f"{once}    return"))["refusal_line"] == 3


@pytest.mark.parametrize("unit", ["  ", "   ", "    "])
def test_enter_indents_as_the_file_does(server, page, unit):
    page.goto(f"{server.url}/editor")
    expect(page.locator(".ace_keyword").first).to_be_visible()
    text = f"x = [1,\n     2]\ndef f():  # note\n\n # odd\n{unit}if x:"
    type_code(page, text)
    page.keyboard.type("\ny")
    expect_code(page, f"{text}\n{unit * 2}y")
