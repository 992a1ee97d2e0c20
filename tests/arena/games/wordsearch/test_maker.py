import itertools
import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.common.errors import ArenaError
from arena.games.wordsearch.maker import make_puzzle, spell_all

SIX = ["GOLANG", "PUZZLE", "CODING", "FUN", "CHALLENGE", "ALGORITHM"]
STEPS = [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)]


def runs_of(word, grid):
    """Each run of cells that spells the word, found without the product's help."""
    letters = {(x, y): letter for y, row in enumerate(grid) for x, letter in enumerate(row)}
    runs = (
        [(x + i * dx, y + i * dy) for i in range(len(word))]
        for (x, y), letter in letters.items()
        if letter == word[0]
        for dx, dy in STEPS
    )
    return [run for run in runs if [letters.get(cell) for cell in run] == list(word)]


def check(puzzle, words, size):
    """Every word is where the key says, and no filler is part of a copy. Returns the cells' use."""
    assert [len(row) for row in puzzle.grid] == [size] * size
    assert [place.word for place in puzzle.key] == words
    used = Counter(cell for place in puzzle.key for cell in place.cells)
    for word, start, end in puzzle.key:
        runs = runs_of(word, puzzle.grid)
        assert (start, end) in [(run[0], run[-1]) for run in runs]
        assert all(cell in used for run in runs for cell in run)
    return used


@pytest.mark.parametrize("size", [9, 10])
def test_six_words_are_placed_for_each_of_1000_seeds(size):
    directions, crossings = set(), 0
    for seed in range(1000):
        puzzle = make_puzzle(SIX, size, seed)
        crossings += max(check(puzzle, SIX, size).values()) > 1
        directions |= {place.step for place in puzzle.key}
    assert directions == set(STEPS)
    assert crossings


def test_no_overlap_shares_no_cell():
    for seed in range(50):
        assert max(check(make_puzzle(SIX, 9, seed, overlap=False), SIX, 9).values()) == 1


@given(
    st.lists(st.text("ABC", min_size=2, max_size=5), min_size=1, max_size=8, unique=True),
    st.integers(),
)
def test_the_filler_never_spells_a_word_again(words, seed):
    check(make_puzzle(words, 9, seed), words, 9)


def test_a_seed_gives_one_puzzle():
    assert make_puzzle(SIX, 10, 1) == make_puzzle(SIX, 10, 1) != make_puzzle(SIX, 10, 2)


def test_a_grid_can_be_filled_to_the_last_cell():
    words = [
        letter * length
        for letter, length in zip("ABCDEFGHIJKLMNOPQRST", [7, 3, 6, 4, 5] * 4, strict=True)
    ]
    assert len(check(make_puzzle(words, 10, 1, overlap=False), words, 10)) == 100


def test_words_cross_to_fit_where_they_could_not_lie_apart():
    words = ["ABC", "DEF", "GHI", "ADG", "BEH", "CFI"]
    check(make_puzzle(words, 3, 1), words, 3)


@pytest.mark.parametrize(
    ("words", "size", "cause"),
    [(SIX, 8, '"CHALLENGE" has 9 letters'), ([c * 4 for c in "ABCDE"], 4, "fit 5 words")],
)
def test_words_that_do_not_fit_get_a_size_that_does(words, size, cause):
    with pytest.raises(ArenaError, match=cause) as refusal:
        make_puzzle(words, size, 1)
    larger = int(re.search(r"--size (\d+)", str(refusal.value))[1])
    for seed in range(20):
        check(make_puzzle(words, larger, seed), words, larger)


def test_any_case_and_accents():
    labels = spell_all(["crème brûlée", "Straße", "CAFÉ", "cafe\u0301", "l'eau", "кот"])
    words = ["CRÈMEBRÛLÉE", "STRASSE", "CAFÉ", "LEAU", "КОТ"]  # noqa: RUF001
    assert list(labels) == words
    assert labels["CRÈMEBRÛLÉE"] == "CRÈME BRÛLÉE"
    puzzle = make_puzzle(words, 20, 1)
    check(puzzle, words, 20)
    assert "".join(puzzle.grid).count("Û") > 1


@pytest.mark.parametrize(("entry", "message"), [("C++", "cannot fill a cell"), ("a", "too short")])
def test_a_word_that_cannot_be_hidden_is_refused(entry, message):
    with pytest.raises(ArenaError, match=message):
        spell_all(["fine", entry])
