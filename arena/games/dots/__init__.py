"""Dots and Boxes behind the `Game` interface: its settings, house bots and openings."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

from arena.common.errors import ArenaError
from arena.common.text import count, quote
from arena.common.units import MAX_BOXES, parse_size
from arena.games.base import Game, HouseBot, Option, Settings, split_typed
from arena.games.dots.board import board_of
from arena.games.dots.guide import DotsGuide
from arena.games.dots.moves import in_dots
from arena.games.dots.opening import safe_lines
from arena.games.dots.state import DotsState

DEFAULT_DOTS = (6, 6)
_DOTS_TO_TRY = ([7, 4], [4, 7], [2, 2])  # wide, tall and tiny
_BROWSER_DOTS = range(3, 9)
_TEXT_EXAMPLE = "Write moves like 0,0-1,0 2,1-2,2"


class Dots(Game):
    """The game of Dots and Boxes."""

    name = "dots"
    title = "Dots and Boxes"
    options = (
        Option(
            "boxes",
            "CxR",
            "Board size in boxes, 1x1 to 30x30; repeat it for several. Default: 5x5.",
            instead_of="dots",
            is_board=True,
        ),
        Option(
            "dots",
            "CxR",
            "Board size in dots, which is one more each way.",
            instead_of="boxes",
            is_board=True,
        ),
    )
    house_bots: ClassVar[Mapping[str, HouseBot]] = {
        "random": HouseBot("bots.random_move", rating=500, aliases=("housebot-practise",)),
        "greedy": HouseBot("bots.greedy", rating=1000),
        "safe-move": HouseBot("bots.safe_move", rating=1500),
        "chain-analysis": HouseBot(
            "bots.chain_analysis",
            rating=2000,
            aliases=("housebot-competition",),
            own_modules=("bots.network", "bots.offers", "bots.search"),
        ),
        "master": HouseBot(
            "bots.master",
            rating=3330,
            earlier_ratings=(("18162024", 2500), ("40c64b8b", 3100)),  # of releases 1 and 2
            level_ratings=(2050, 2240, 2380, 2540, 2700, 2850, 3030, 3180),
            aliases=("housebot-master",),
            is_heavy=True,
            extra="engine",
            own_modules=("arena.solver",),
            compiler="arena.solver",
        ),
    }
    default_bots = ("random", "greedy", "safe-move", "chain-analysis")
    starter = "bots.starters.dots"
    other_starters: ClassVar[Mapping[str, str]] = {
        "alphabeta": "bots.starters.alphabeta",
        "mcts": "bots.starters.mcts",
    }
    guide = DotsGuide
    is_drawn_by_browser = True
    in_brief = "Draw a line. Closing a box scores it, and you move again."
    opening_sets: ClassVar[Mapping[str, Path]] = {
        "balanced": Path(__file__).with_name("balanced.txt")
    }

    def settings_from_options(self, options: Mapping[str, str]) -> dict[str, Any]:
        if "boxes" in options and "dots" in options:
            raise ArenaError("--boxes and --dots both set the board's size. Give only one.")
        if "boxes" in options:
            return self.check_settings(
                {"dots": [side + 1 for side in parse_size(options["boxes"], "--boxes")]}
            )
        if "dots" in options:
            return self.check_settings({"dots": parse_size(options["dots"], "--dots")})
        return self.check_settings({})

    def check_settings(self, settings: Settings) -> dict[str, Any]:
        match settings.get("dots", DEFAULT_DOTS):
            case [int(columns), int(rows)]:
                if not (2 <= columns <= MAX_BOXES + 1 and 2 <= rows <= MAX_BOXES + 1):
                    raise ArenaError(
                        f"There is no board of {columns - 1}x{rows - 1} boxes ({columns}x{rows} "
                        f"dots). Choose from 1x1 to {MAX_BOXES}x{MAX_BOXES} boxes."
                    )
                return {"dots": [columns, rows]}
            case other:
                raise ArenaError(f"The setting dots must be [columns, rows], not {quote(other)}.")

    def describe(self, settings: Settings) -> str:
        columns, rows = settings["dots"]
        return f"{columns - 1}x{rows - 1} boxes"

    def settings_to_try(self, settings: Settings) -> list[dict[str, Any]]:
        others = [[*dots] for dots in _DOTS_TO_TRY if dots != list(settings["dots"])]
        return [dict(settings), *({**settings, "dots": dots} for dots in others)]

    def browser_boards(self, settings: Settings) -> list[dict[str, Any]]:
        sizes = {tuple(settings["dots"]), *((side, side) for side in _BROWSER_DOTS)}
        return [{"dots": list(dots)} for dots in sorted(sizes)]

    def new_state(self, settings: Settings, seed: int) -> DotsState:
        return DotsState(board_of(*settings["dots"]))

    def opening(self, settings: Settings, seed: int, length: int) -> list[Any]:
        if not length:
            return []
        board = board_of(*settings["dots"])
        lines = safe_lines(board, length, random.Random(seed))
        if len(lines) < length:
            raise ArenaError(
                f"A board of {self.describe(settings)} holds only "
                f"{count(len(lines), 'safe line')}, not {length}. Choose a shorter --opening."
            )
        return [board.as_move(line) for line in lines]

    def read_moves(self, text: str) -> list[Any]:
        """Read every four numbers as a move, whatever punctuation stands between them."""
        numbers, words = split_typed(text)
        if words:
            raise ArenaError(f"{quote(words[0])} is no part of a move. {_TEXT_EXAMPLE}.")
        if len(numbers) % 4:
            found = count(len(numbers), "number")
            raise ArenaError(f"it has {found}, but each move takes four. {_TEXT_EXAMPLE}.")
        return [
            [numbers[at : at + 2], numbers[at + 2 : at + 4]] for at in range(0, len(numbers), 4)
        ]

    def spelled_out(self, settings: Settings, move: Any) -> Any:
        return in_dots(board_of(*settings["dots"]), move)

    def write_moves(self, moves: Sequence[Any]) -> str:
        return " ".join("-".join(f"{x},{y}" for x, y in sorted(map(tuple, move))) for move in moves)
