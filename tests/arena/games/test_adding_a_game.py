"""The game in docs/contributors/how-to/adding-a-game.md needs nothing but its place in GAMES."""

import io
import re
from types import SimpleNamespace

from rich.console import Console

from arena.cli.views.terminal_game import TerminalGame
from arena.execution.job import GameJob
from arena.games import GAMES
from arena.packages.discovery import find_each
from arena.packages.source import BotSource
from arena.records.record import verify
from tests.support.command import ROOT


async def test_a_person_plays_the_documented_game_against_a_bot(monkeypatch, tmp_path):
    page, names = (
        (ROOT / "docs/contributors/how-to/adding-a-game.md").read_text(encoding="utf-8"),
        {},
    )
    exec(re.search("```python\n(.*?)```", page, re.DOTALL)[1], names)
    monkeypatch.setitem(GAMES, "nim", game := names["Nim"]())
    (tmp_path / "one.py").write_text("def calculate_move(gamestate):\n    return 1\n")
    lines = iter(["three", "4", "3", "3"])

    async def ask(label, deadline=None):
        return next(lines)

    settings = game.settings_from_options({"sticks": "7"}) | {"move_ms": 60_000}
    bots = [BotSource("human", "person", ""), *find_each([str(tmp_path / "one.py")], game)]
    seen = io.StringIO()
    terminal_game = TerminalGame(GameJob.of(bots, "nim", settings), None, Console(file=seen))
    record = await terminal_game.play(SimpleNamespace(ask=ask, is_live=False))
    verify(record)
    assert ([move.move for move in record.moves], record.result.winner) == ([3, 1, 3], 0)
    assert "a move is from 1 to 3" in seen.getvalue()
