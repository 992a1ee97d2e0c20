"""The soak's bots: some behave well, and others drop, crash, stall and flood."""

import asyncio
import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sockets import JUNK, Client, free_lines

HABITS = ("steady", "steady", "steady", "returning", "leaving", "crashing", "stalling", "flooding")
WELL_BEHAVED = ("steady", "returning")
_LAPSE_CHANCE = 0.05
_THINK_SECONDS = 0.05


@dataclass
class Heard:
    """What the bots were told, to be held against the store."""

    results: dict[int, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    """By game and name."""
    contradictions: int = 0


class Bot:
    def __init__(self, number: int, heard: Heard) -> None:
        self.habit = HABITS[number % len(HABITS)]
        self.name = f"{self.habit}{number}"
        self.heard = heard
        self.token: str | None = None
        self.game: int | None = None

    async def stay_connected(self, port: int) -> None:
        while True:
            with suppress(OSError):
                connection = await _Connection(self).connect(port)
                try:
                    await connection.closed
                finally:
                    connection.transport.abort()
            await asyncio.sleep(0.05 if self.habit in WELL_BEHAVED else random.uniform(1, 4))


class _Connection(Client):
    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def on_open(self) -> None:
        self.send(
            "hello", protocol=1, name=self.bot.name, token=self.bot.token, resume=self.bot.game
        )

    def on_message(self, message: dict[str, Any]) -> None:
        bot = self.bot
        if self.transport.is_closing():
            return
        if message["type"] == "welcome":
            bot.token = message.get("token", bot.token)
            self._ask_for_a_game()
        elif message["type"] == "start":
            bot.game = message["game_id"]
            self.send("ready", game_id=bot.game)
        elif message["type"] == "state" and message["time_left_ms"] is None:
            self._note(message["game_id"], message["gamestate"]["GameStatus"])
        elif message["type"] == "state":
            thinking = random.uniform(0, 2 * _THINK_SECONDS)
            asyncio.get_running_loop().call_later(thinking, self._answer, message)

    def _ask_for_a_game(self) -> None:
        if random.random() < 0.8:
            self.send("queue")
        else:
            self.send("challenge", opponent=random.choice(("random", "greedy")))

    def _note(self, game: int, status: str) -> None:
        if status == "RUNNING":
            return
        if status != "ABORTED":
            known = self.bot.heard.results[game].setdefault(self.bot.name, status)
            self.bot.heard.contradictions += known != status
        self.bot.game = None
        self._ask_for_a_game()

    def _answer(self, state: dict[str, Any]) -> None:
        game = state["game_id"]
        match self.bot.habit if random.random() < _LAPSE_CHANCE else "steady":
            case "returning" | "leaving":
                self.transport.abort()
            case "crashing":
                self.send("resign", game_id=game, reason="crash", detail="Traceback\n" * 500)
            case "flooding" if not self.transport.is_closing():
                self.transport.write(JUNK)
            case "steady":
                move = random.choice(free_lines(state["gamestate"]))
                self.send("move", game_id=game, turn=state["turn"], move=move)
