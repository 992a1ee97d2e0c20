import csv
import io

import pytest
from markdown_it import MarkdownIt

from arena.common.text import one_line
from arena.tournament.exports import to_csv, to_markdown
from arena.tournament.formats import FORMATS
from arena.tournament.stages import Rules
from arena.tournament.standings import standings
from tests.support.simulated_tournaments import by_name, outcome, play_out

FORMULAS = ["=1+1", "+x", "-2", "@x", " =1", "\uff1d1"]
OTHER_NAMES = [
    *("a|b", "a\\|b", "<b>", "[x](y)", "![x](y)", "*x*", "_x_", "`x`", "~~x~~", "&lt;", "# x"),
    *("1. x", "- x", "> x", "x\\", 'a,"b"', "\t=1", "\r=1", "a\nb", "\x1b[31m", "\ud800", "é"),
]


def won_by(name):
    return standings(Rules(), [name, "z"], [], [outcome(name, "z", 0, margin=3)])


def read_csv(result):
    return list(csv.DictReader(io.StringIO(to_csv(result))))


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_stays_text(name):
    assert read_csv(won_by(name))[0]["name"] == f"'{name}"


def test_a_formula_stays_text_where_semicolons_separate_cells():
    assert read_csv(won_by("x;=1+1;"))[0]["name"] == "x;'=1+1;"


@pytest.mark.parametrize("name", [name for name in OTHER_NAMES if name != "- x"])
def test_other_names_keep_their_cell(name):
    assert [row["name"] for row in read_csv(won_by(name))] == [one_line(name), "z"]


def test_no_rating_is_an_empty_cell_or_a_dash():
    result = standings(Rules(), ["a", "b", "idle"], [], [outcome("a", "b", 0)])
    [idle] = (row for row in read_csv(result) if row["name"] == "idle")
    assert (idle["rating"], idle["rating_low"], idle["rating_high"]) == ("", "", "")
    [line, _] = (line for line in to_markdown(result, "t").splitlines() if "| idle |" in line)
    assert "| - | - |" in line


def test_negative_numbers_stay_numbers():
    result = won_by("a")
    loser = read_csv(result)[1]
    assert (loser["margin"], loser["points"]) == ("-3", "0")
    assert float(loser["rating"]) == result.rows[1].rating < 0


@pytest.mark.parametrize("name", [name for name in FORMULAS + OTHER_NAMES if name != " =1"])
def test_markdown_shows_a_name_as_it_is(name):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    tokens = parser.parse(to_markdown(won_by(name), name))
    spans = [span for token in tokens for span in token.children or []]
    texts = [span.content for span in spans]
    assert {span.type for span in spans} == {"text"}
    assert texts.count(one_line(name)) == 3  # the title and both tables
    assert f"{one_line(name)} and z cannot yet be told apart, with 95% confidence." in texts


def test_markdown_breaks_up_bare_links():
    text = to_markdown(won_by("http://a.example www.a.example"), "t")
    assert "http\\://a.example www\\.a.example" in text


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_exports_its_tiebreaks(format):
    rules = Rules(format, 2)
    result = standings(rules, "abc", *play_out(rules, "abc", by_name))
    text = to_markdown(result, "Cup")
    assert [row["name"] for row in read_csv(result)] == ["a", "b", "c"]
    assert set(result.tiebreak_columns) < set(read_csv(result)[0])
    assert all(f"| {heading} |" in text for heading in result.tiebreak_columns.values())
    assert "| 2 | b | 0/2 |  |" in text
