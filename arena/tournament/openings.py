"""A file of openings: on each line the moves to start from, after a board if they are for one."""

import json
import os
import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any

from arena.common.errors import ArenaError
from arena.common.files import read_text
from arena.common.seeds import Seed
from arena.games.base import Game, Settings

MAX_OPENINGS = 10_000
_MAX_BYTES = 4 * 2**20


@dataclass(frozen=True)
class Opening:
    """A position that games start from."""

    board: int
    """Which of the plan's boards it is on, from 0."""
    moves: str
    """As the game writes them."""


def read_openings(
    name: str, game: Game, boards: Sequence[Settings], seed: Seed, base: Path = Path()
) -> list[Opening]:
    """Read the openings for these boards: a file's in its order, or a game's own set shuffled."""
    if not game.opening_sets:
        raise ArenaError(f"{game.title} has no openings. Leave out --openings.")
    own_set = game.opening_sets.get(name.lower())
    path = own_set or base / os.path.expanduser(name)  # noqa: PTH111 - never raises
    if not os.path.exists(path):  # noqa: PTH110 - never raises
        sets = " or ".join(game.opening_sets)
        raise ArenaError(f"There is no file {path}. --openings takes a file, or {sets}.")
    openings, labels = [], set()
    for place, text in _lines(path):
        label, _, written = text.rpartition(":")
        try:
            meant = _board_called(label, game) if label else {}
            _check_brackets(written)
            moves = game.read_moves(written)
            for number, board in enumerate(boards):
                if meant.items() <= board.items() and (moves or label):
                    game.state_after(board, 0, moves)
                    openings.append(Opening(number, game.write_moves(moves)))
        except ArenaError as error:
            hint = "" if re.search(r"[\d\[(]", text[:3]) else " A comment starts with #."
            raise ArenaError(f"{path}, {place}: {error}{hint}") from None
        labels |= {game.describe(meant)} if meant else set()
    for number, board in enumerate(boards):
        if not any(each.board == number for each in openings):
            others = f" It has some for {', '.join(sorted(labels))}." if labels else ""
            what = f"The {name} set" if own_set else path
            raise ArenaError(f"{what} has no opening for {game.describe(board)}.{others}")
    if own_set:
        random.Random(seed).shuffle(openings)
    return openings


def _lines(path: Path) -> list[tuple[str, str]]:
    """Each opening's text, after its place in the file."""
    text = read_text(path, _MAX_BYTES)
    lines = list(_json_items(text)) or [
        (f"line {number}", kept)
        for number, line in enumerate(text.split("\n"), 1)
        if (kept := line.partition("#")[0].strip())
    ]
    if len(lines) > MAX_OPENINGS:
        raise ArenaError(f"{path} has more than {MAX_OPENINGS:,} openings, which is the limit.")
    return lines


def _json_items(text: str) -> Iterator[tuple[str, str]]:
    """The openings of a file that is one JSON list of them, or of the moves of one."""
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case [[[int(), *_], *_], *_] as moves:
                yield "opening 1", json.dumps(moves)
            case [[] | [[[*_], *_], *_] | str(), *_] as items:
                yield from ((f"opening {n}", json.dumps(each)) for n, each in enumerate(items, 1))


def _check_brackets(line: str) -> None:
    """Refuse a damaged list of openings, which would read as one long opening or many short."""
    depths = [0, *accumulate(1 if each in "[(" else -1 for each in re.findall(r"[][()]", line))]
    if depths[-1] or max(depths) > 3 or re.search(r",\s*]", line):
        raise ArenaError(
            "its brackets do not hold one opening, and the file is no valid JSON list of them."
        )


def _board_called(label: str, game: Game) -> dict[str, Any]:
    option = next(each.name for each in game.options if each.is_board)
    try:
        return game.settings_from_options({option: label.strip('" ')})
    except ArenaError as error:
        raise ArenaError(f"only a board may stand before a colon, and {error}") from None
