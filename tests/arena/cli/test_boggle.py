import gzip

import pytest

from tests.support.command import arena_json, refusal, run_arena


def test_a_roll_shows_its_vowels_and_repeats_with_its_seed(tmp_path):
    rolled = arena_json("boggle", "roll", "--size", "5", cwd=tmp_path)
    assert [len(row) for row in rolled["board"]] == [5] * 5
    assert rolled["vowels"] == sum(face in "AEIOU" for row in rolled["board"] for face in row)
    again = ("boggle", "roll", "--size", 5, "--seed", rolled["seed"])
    text = run_arena(*again, cwd=tmp_path, forked=False).stdout
    assert [row.upper().split() for row in text.splitlines()[:5]] == rolled["board"]
    assert f"{rolled['vowels']} vowel" in text
    assert f"arena boggle solve {rolled['letters']}" in text


def test_solving_prints_every_word_and_the_total(tmp_path):
    solved = arena_json("boggle", "solve", "ATRE/SNAR/UMBD/DANE", cwd=tmp_path)
    text = run_arena("boggle", "solve", "atre", "snar", "umbd", "dane", cwd=tmp_path).stdout
    assert "SMART" in solved["words"]
    assert set(solved["words"]) <= set(text.split())
    assert text.endswith(f"{len(solved['words'])} words, {solved['points']} points.\n")


def test_solving_with_a_list_of_ones_own(tmp_path):
    (tmp_path / "list.gz").write_bytes(gzip.compress(b"\xef\xbb\xbfEar\r\nears\r\nquare\r\nzoo"))
    solve = ("boggle", "solve", "eaqesraruvkhmejo", "--words", "list.gz")
    assert arena_json(*solve, cwd=tmp_path) == {"words": ["EARS", "QUARE"], "points": 3}
    assert "EAR" in arena_json(*solve, "--min-length", 3, cwd=tmp_path)["words"]


def test_a_board_with_no_word(tmp_path):
    assert "0 words, 0 points." in run_arena("boggle", "solve", "x" * 16, cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "abcde"], "Give 9, 16 or 25"),
        (["solve", "x" * 16, "--words", "nowhere.txt"], "Cannot read nowhere.txt"),
        (["roll", "--size", "6"], "--size must be from 4 to 5"),
    ],
)
def test_a_mistake_gets_one_line(arguments, message, tmp_path):
    assert message in refusal("boggle", *arguments, cwd=tmp_path)
