"""Live feeds for browsers. They go by a timer, so a move costs nothing however many watch."""

import asyncio
import itertools
from collections import defaultdict
from typing import Any

import orjson

from arena.games import find_game
from arena.server.live_games import LiveGame, LiveGames
from arena.server.metered import MeteredSocket

SHOWN_GAMES = 8
_TICK_SECONDS = 0.1
_TICKS_AN_OVERVIEW = 5
_BEHIND_BYTES = 64 * 1024
"""A spectator with more than this unsent is passed over until it has caught up."""


class Spectator:
    def __init__(self, socket: MeteredSocket, audience: set["Spectator"]) -> None:
        self.socket = socket
        self.table: LiveGame | None = None
        self.tournament: int | None = None
        self.moves_sent: int | None = None
        self.last_overview = b""
        self._audience = audience
        audience.add(self)

    @property
    def is_keeping_up(self) -> bool:
        return self.socket.is_open and self.socket.unsent_bytes <= _BEHIND_BYTES

    def on_message(self, data: bytes) -> None:
        pass

    def on_closed(self) -> None:
        self._audience.discard(self)


class Spectators:
    """The browsers that watch live games, and the feed that they are sent."""

    def __init__(self, live_games: LiveGames) -> None:
        self._live_games = live_games
        self._of_games: set[Spectator] = set()
        self._of_overviews: set[Spectator] = set()

    def admit(self, socket: MeteredSocket, game: int | None, tournament: int | None) -> Spectator:
        spectator = Spectator(socket, self._of_overviews if game is None else self._of_games)
        spectator.table = self._live_games.tables.get(game or 0)
        spectator.tournament = tournament
        return spectator

    async def broadcast(self) -> None:
        for tick in itertools.count():
            await asyncio.sleep(_TICK_SECONDS)
            self._send_moves()
            self._send_overviews(to_all=tick % _TICKS_AN_OVERVIEW == 0)

    def _send_moves(self) -> None:
        frames: dict[tuple[LiveGame, int], bytes] = {}
        for spectator in [each for each in self._of_games if each.is_keeping_up]:
            table, sent = spectator.table, spectator.moves_sent
            if table is None or self._live_games.tables.get(table.spec.id) is not table:
                voided = table is not None and not table.counts
                spectator.socket.send(orjson.dumps({"type": "over", "voided": voided}))
                spectator.socket.close()
            elif table.referee and sent != len(table.referee.moves):
                key = table, sent or 0
                frames[key] = frames.get(key) or orjson.dumps(_progress(*key))
                spectator.socket.send(frames[key])
                spectator.moves_sent = len(table.referee.moves)

    def _send_overviews(self, to_all: bool) -> None:
        audiences: dict[int | None, list[Spectator]] = defaultdict(list)
        for spectator in self._of_overviews:
            if (to_all or not spectator.last_overview) and spectator.is_keeping_up:
                audiences[spectator.tournament].append(spectator)
        by_tournament: dict[int | None, list[LiveGame]] = defaultdict(list)
        for table in self._live_games.tables.values() if audiences else ():
            by_tournament[table.spec.tournament].append(table)
        friendly = by_tournament.pop(None, [])
        by_tournament[None] = [*itertools.chain(*by_tournament.values()), *friendly]
        for tournament, audience in audiences.items():
            overview = orjson.dumps(_overview(by_tournament[tournament]))
            for spectator in audience:
                if spectator.last_overview != overview:
                    spectator.socket.send(overview)
                    spectator.last_overview = overview


def summary(table: LiveGame) -> dict[str, Any]:
    assert table.referee is not None
    spec, state = table.spec, table.referee.state
    return {
        "id": spec.id,
        "game": spec.game,
        "players": [player.name for player in spec.players],
        "tournament": spec.tournament,
        "rated": table.rated,
        "scores": state.scores,
        "mover": state.mover,
    }


def _overview(tables: list[LiveGame]) -> dict[str, Any]:
    games = [summary(table) | _looks(table) for table in tables[:SHOWN_GAMES]]
    return {"type": "games", "count": len(tables), "games": games}


def _looks(table: LiveGame) -> dict[str, Any]:
    assert table.referee is not None
    state = table.referee.state
    if find_game(table.spec.game).is_drawn_by_browser:
        return {"view": state.view()}
    return {"picture": state.svg()}


def _progress(table: LiveGame, since: int) -> dict[str, Any]:
    """Built key by key, since a move's notes may hold a secret."""
    assert table.referee is not None
    spec, seen_by = table.spec, table.referee.state.move_seen_by
    moves = [
        {
            "seat": entry["seat"],
            "move": seen_by(None, entry["seat"], entry["move"]),
            "ms": entry["ms"],
            "opening": entry.get("opening", False),
        }
        for entry in table.referee.moves[since:]
    ]
    return {
        "type": "moves",
        **summary(table),
        **({} if find_game(spec.game).is_drawn_by_browser else _looks(table)),
        "about": find_game(spec.game).describe(spec.settings),
        "settings": spec.settings,
        "moves": moves,
    }
