import re

import pytest

from tests.support.command import arena_json, refusal, run_arena

WORDS = ["GOLANG", "PUZZLE", "CODING", "FUN", "CHALLENGE", "ALGORITHM"]


def read_off(grid, start, end):
    (x1, y1), (x2, y2) = start, end
    steps = max(abs(x2 - x1), abs(y2 - y1))
    return "".join(
        grid[y1 + n * (y2 - y1) // steps][x1 + n * (x2 - x1) // steps] for n in range(steps + 1)
    )


def hidden_words(puzzle):
    words = [read_off(puzzle["grid"], place["start"], place["end"]) for place in puzzle["key"]]
    assert words == [place["word"] for place in puzzle["key"]]
    return words


def test_every_word_is_where_the_key_says_and_the_seed_repeats_it(tmp_path):
    puzzle = arena_json("wordsearch", *WORDS, "--size", 9, cwd=tmp_path)
    assert hidden_words(puzzle) == WORDS
    text = run_arena(
        "wordsearch", *WORDS, "--size", 9, "--seed", puzzle["seed"], cwd=tmp_path, forked=False
    ).stdout
    assert [row.replace(" ", "") for row in text.splitlines()[:9]] == puzzle["grid"]
    assert "Answers" not in text


def test_the_key_comes_on_request(tmp_path):
    text = run_arena("wordsearch", "cat,dog", "--key", "--no-overlap", cwd=tmp_path).stdout
    grid = [row.replace(" ", "") for row in text.partition("\n\n")[0].splitlines()]
    key = re.findall(r"(\w+): (\d+) (\d+) to (\d+) (\d+)", text)
    places = [[int(number) for number in numbers] for _, *numbers in key]
    assert [read_off(grid, place[:2], place[2:]) for place in places] == ["CAT", "DOG"]


def test_words_come_from_a_file_as_a_teacher_saves_it(tmp_path):
    text = "# week 3\r\n1. Caf\u00e9\r\n2) ice cream\r\n\r\n- na\u00efve\r\ncaf\u00e9\r\n"
    (tmp_path / "words.txt").write_bytes(text.encode("utf-16"))
    puzzle = arena_json("wordsearch", "R2D2", "--from", "words.txt", cwd=tmp_path)
    assert hidden_words(puzzle) == ["R2D2", "CAF\u00c9", "ICECREAM", "NA\u00cfVE"]


def test_the_page_holds_the_puzzle_and_its_title_as_text(tmp_path):
    page = ("wordsearch", "it's", "dog", "--size", 5, "--html", "p.html", "--title", "<b>Pets")
    run_arena(*page, cwd=tmp_path)
    html = (tmp_path / "p.html").read_text(encoding="utf-8")
    assert (html.count("<text"), html.count("<polyline")) == (25, 0)
    assert "<h1>&lt;b&gt;Pets</h1>" in html
    run_arena(*page, "--key", cwd=tmp_path)
    assert (tmp_path / "p.html").read_text(encoding="utf-8").count("<polyline") == 2


def test_the_page_does_not_replace_the_list(tmp_path):
    (tmp_path / "words.txt").write_text("cat\n")
    arguments = ("wordsearch", "--from", "words.txt", "--html", "words.txt")
    assert "is not a page" in refusal(*arguments, cwd=tmp_path)
    assert (tmp_path / "words.txt").read_text() == "cat\n"


def test_words_that_do_not_fit_get_a_size_that_works(tmp_path):
    words = ["abcd", "efgh", "ijkl", "mnop", "qrst"]
    [size] = re.findall(
        r"Use --size (\d+)", refusal("wordsearch", *words, "--size", 4, cwd=tmp_path)
    )
    assert len(hidden_words(arena_json("wordsearch", *words, "--size", size, cwd=tmp_path))) == 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no words to hide"),
        (["cat", "#dog"], "cannot fill a cell"),
        (["cat", "--size", "4x5"], "not one side of a square"),
        (["cat", "--html", "nowhere/p.html"], "Cannot write"),
    ],
)
def test_a_mistake_gets_one_line(arguments, message, tmp_path):
    assert message in refusal("wordsearch", *arguments, cwd=tmp_path)
