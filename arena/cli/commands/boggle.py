"""`arena boggle roll` and `arena boggle solve`."""

from itertools import groupby
from typing import Annotated

import typer

from arena.cli.options import Json, argument, option
from arena.cli.terminal import line, out, picture, print_json
from arena.common.text import count
from arena.games.boggle import Boggle
from arena.games.boggle.board import parse_board, shake
from arena.games.boggle.drawing import draw_board
from arena.games.boggle.rules import points, solve, total
from arena.games.words import lists
from arena.games.words.picture import paragraph
from arena.games.words.settings import WORDS_OPTION, numbers_from
from arena.tournament.options import choose_seed

app = typer.Typer(help="Shake a Boggle board, or find every word on one.")


@app.command("roll")
def roll_command(
    size: Annotated[str, option("N", "Dice along each side: 4 (default) or 5.")] = "4",
    seed: Annotated[int | None, option("N", "The same seed gives the same board.")] = None,
    as_json: Json = False,
) -> None:
    """Shake the dice, and print the board and its vowel count."""
    settings = Boggle().check_settings(numbers_from({"size": size}, "size"))
    seed = choose_seed(seed, Boggle.name)
    board = shake(settings["size"], seed)
    letters = board.letters.lower()
    if as_json:
        print_json({"board": board.rows, "letters": letters, "vowels": board.vowels, "seed": seed})
        return
    out.print(picture(draw_board(board)), "", line(count(board.vowels, "vowel")), sep="\n")
    out.say(f"Seed {seed}. For its words: arena boggle solve {letters}", "dim")


@app.command("solve")
def solve_command(
    letters: Annotated[list[str], argument("LETTERS", "9, 16 or 25 letters, row by row; q is Qu.")],
    min_length: Annotated[str, option("N", "Letters in the shortest word. Default: 4.")] = "4",
    words: Annotated[str | None, option(WORDS_OPTION.metavar, WORDS_OPTION.help)] = None,
    as_json: Json = False,
) -> None:
    """Print every word on a board, and what they score."""
    board = parse_board(" ".join(letters))
    settings = Boggle().check_settings(numbers_from({"min-length": min_length}, "min-length"))
    found = solve(board, lists.load(lists.store(words)), settings["min_length"])
    if as_json:
        print_json({"words": found, "points": total(found)})
        return
    out.print(picture(draw_board(board)), "", sep="\n")
    for worth, group in groupby(sorted(found, key=points, reverse=True), key=points):
        out.print(picture(paragraph(f"{count(worth, 'point')}:", group, "plain")))
    out.say(f"{count(len(found), 'word')}, {count(total(found), 'point')}.", "bold")
