"""A ladder among imaginary bots of known strength, with the real rules, ratings and store."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from arena.competition.ladder import ladder as rules
from arena.competition.ladder.ladder import Ladder, LadderGame, QueuedBot
from arena.competition.ladder.ratings import Leaderboard, anchors, rate
from arena.competition.settings import Competition
from arena.games.base import Game
from arena.packages.discovery import find_each
from arena.packages.source import BotSource
from arena.ratings.elo import expected_score
from arena.records.record import GameRecord
from arena.storage.rows import HostedGame
from arena.storage.store import Store
from tests.support.competitions import FakeClock, open_competition, settings_for
from tests.support.memory_store import MemoryStore

FIELD = {f"honest-{elo}": elo for elo in range(1100, 2000, 100)}


def house_of(game: Game) -> dict[BotSource, float]:
    """A game's house bots and levels, with their ratings, as a Ladder takes them."""
    fixed = anchors(game)
    return {bot: fixed[bot.name] for bot in find_each(list(fixed), game)}


class SimulatedLadder:
    """The uploads of `FIELD`, and connected bots, in games that are decided by dice."""

    def __init__(self, store: Path | MemoryStore, seed: int | str) -> None:
        """Goes on from the games that the store has."""
        self.clock, self.board = FakeClock(), Leaderboard()
        if isinstance(store, MemoryStore):
            self.store, self.competition = store, Competition(1, 1, settings_for(), None)
        else:
            self.store = Store(store, create=True)
            self.competition = open_competition(self.store, settings_for())
        self.fixed = anchors(self.competition.settings.game)
        self.elo = dict(self.fixed)
        """Each name's true strength."""
        self.gives_up: Callable[[str, str], str | None] = lambda name, opponent: None
        """How a name loses to an opponent on purpose: by `resign`, or in a game `completed`."""
        self._bots: dict[str, BotSource] = {}
        house = house_of(self.competition.settings.game)
        self._ladder = Ladder(house, self.board, lambda _: True, lambda _: True, self.clock)
        self._dice = random.Random(seed)
        for name, elo in FIELD.items():
            self.elo[name], self._bots[name] = elo, BotSource(name, "upload", "", version="v1")
            self._ladder.enter(name, "v1", self._bots[name])
        self._rate({(name, "v1") for name in FIELD})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.__exit__()

    def connect(self, name: str, elo: float, version: str = "v1") -> None:
        self.elo[name], self._bots[name] = elo, BotSource(name, "remote", "", version=version)
        self._ladder.enter(name, version, None)

    def rating(self, name: str) -> float:
        return self.board.standings[name].rating

    def place(self, name: str) -> int:
        """Among the honest bots, from 1."""
        return 1 + sum(self.rating(each) > self.rating(name) for each in FIELD)

    def settle(self, games: int) -> None:
        """Let the field play about so many games each."""
        for _ in range(games // 2):
            self.clock.now += rules.LONGEST_UPLOAD_REST_SECONDS
            self.play_pair()

    def play_pair(self, *names: str, is_field_away: bool = False) -> None:
        """These connected bots queue for two games, and whoever has played is rated."""
        self.clock.now += rules.RETURN_GAME_SECONDS
        since = self.clock.now - rules.FILL_IN_SECONDS
        queued, games = [QueuedBot(self._bots[name], since) for name in names], list[LadderGame]()
        for _ in range(2):
            due = list(self._ladder.due_games(queued, lambda _: is_field_away))
            for game in due:
                self._ladder.finish(game, counts=True)
            games += due
        self._commit(games)

    def play_pair_between(self, first: str, second: str) -> None:
        """As if the first could choose its opponent."""
        one, other = self._bots[first], self._bots[second]
        self._commit([LadderGame((one, other), 0), LadderGame((other, one), 0, is_return=True)])

    def _commit(self, games: list[LadderGame]) -> None:
        numbered = zip(games, self.store.games.reserve_ids(len(games)), strict=True)
        where = self.competition.id, self.competition.ladder
        self.store.games.add_hosted([HostedGame(self._play(*each), *where) for each in numbered])
        self._rate(set())

    def _rate(self, wanted: set[tuple[str, str]]) -> None:
        ladder = self.competition.ladder
        rated, _, matches = rate(self.store, ladder, self.fixed, wanted, self.clock)
        self.board.boss_matches |= matches
        self.board.update(rated)
        self._ladder.refresh(each.name for each in rated)

    def _play(self, game: LadderGame, number: int) -> GameRecord:
        names = [bot.name for bot in game.bots]
        chance = expected_score(self.elo[names[0]] - self.elo[names[1]])
        result: dict[str, Any] = {"scores": (0, 0), "reason": "completed"}
        result["winner"] = int(self._dice.random() > chance)
        for seat in (0, 1):
            if reason := self.gives_up(names[seat], names[1 - seat]):
                result |= {"winner": 1 - seat, "reason": reason}
        players = [{"name": bot.name, "version": bot.version} for bot in game.bots]
        record = {"format": 1, "id": number, "settings": {}, "players": players, "result": result}
        return GameRecord.model_validate(record | {"moves": [{"seat": 0, "move": number}]})
