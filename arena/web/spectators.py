"""Live feeds for browsers. Moves go out by a timer, so a move costs little however many watch."""

import asyncio
import itertools
from collections import defaultdict
from typing import Any

import orjson

from arena.games import find_game
from arena.server.hosted.competition import WatchedGame
from arena.server.sessions.metered import MeteredSocket
from arena.web.replay import LiveSteps

SHOWN_GAMES = 8
_TICK_SECONDS = 0.1
_TICKS_PER_OVERVIEW = 5
_MOVES_PER_TICK = 200
"""Of one game. Working out a long game's steps all at once would hold up the loop."""
_BEHIND_BYTES = 64 * 1024
"""A spectator with more than this unsent is passed over until it has caught up."""


class Spectator:
    """A browser that follows one game, or an overview of a tournament's games or of all."""

    def __init__(self, socket: MeteredSocket, audience: set["Spectator"]) -> None:
        self.socket = socket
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
    """A GameListener that passes on to browsers what it hears."""

    def __init__(self) -> None:
        self._games: dict[int, tuple[WatchedGame, set[Spectator]]] = {}
        self._steps: dict[int, LiveSteps] = {}
        self._with_news: set[int] = set()
        self._to_dismiss: dict[bool, set[Spectator]] = {True: set(), False: set()}
        """By whether their game was voided."""
        self._of_overviews: set[Spectator] = set()
        self._has_come = asyncio.Event()

    def admit(self, socket: MeteredSocket, game: int | None, tournament: int | None) -> Spectator:
        self._has_come.set()
        if game is None:
            spectator = Spectator(socket, self._of_overviews)
            spectator.tournament = tournament
            return spectator
        if game not in self._games:
            return Spectator(socket, self._to_dismiss[False])
        self._with_news.add(game)
        return Spectator(socket, self._games[game][1])

    def on_begin(self, game: WatchedGame) -> None:
        self._games[game.spec.id] = game, set()

    def on_move(self, game: WatchedGame) -> None:
        if self._games[game.spec.id][1]:
            self._with_news.add(game.spec.id)

    def on_end(self, game: WatchedGame, counts: bool) -> None:
        self._with_news.discard(game.spec.id)
        self._steps.pop(game.spec.id, None)
        self._to_dismiss[not counts] |= self._games.pop(game.spec.id)[1]

    async def broadcast(self) -> None:
        for tick in itertools.count():
            if not (self._games or self._of_overviews or any(self._to_dismiss.values())):
                self._has_come.clear()
                await self._has_come.wait()
            await asyncio.sleep(_TICK_SECONDS)
            news, self._with_news = self._with_news, set()
            for game_id in news:
                if game_id in self._games and not self._send_moves(game_id):
                    self._with_news.add(game_id)
                await asyncio.sleep(0)  # so that a move waits for one watched game at most
            for voided, audience in self._to_dismiss.items():
                while audience:
                    socket = audience.pop().socket
                    socket.send(orjson.dumps({"type": "over", "voided": voided}))
                    socket.close()
            self._send_overviews(to_all=tick % _TICKS_PER_OVERVIEW == 0)

    def _send_moves(self, game_id: int) -> bool:
        """Send a game's new moves to its spectators, and return whether they all have them."""
        game, audience = self._games[game_id]
        ready = [each for each in audience if each.is_keeping_up]
        is_whole = not ready or self._work_out_steps(game)
        frames: dict[int, tuple[bytes, int]] = {}
        for spectator in ready:
            if (sent := spectator.moves_sent or 0) not in frames:
                progress = _progress(game, sent, self._steps.get(game_id))
                frames[sent] = orjson.dumps(progress), sent + len(progress["moves"])
            frame, total = frames[sent]
            if total != spectator.moves_sent:
                spectator.socket.send(frame)
                spectator.moves_sent = total
        return is_whole and len(ready) == len(audience)

    def _work_out_steps(self, game: WatchedGame) -> bool:
        """Work out more of a game's steps, unless it is pictured. Return whether all are done."""
        spec = game.spec
        if not game.feed or not find_game(spec.game).is_drawn_by_browser:
            return True
        if spec.id not in self._steps:
            self._steps[spec.id] = LiveSteps(spec.game, spec.settings)
        moves = game.feed.moves_since(self._steps[spec.id].move_count)
        self._steps[spec.id].add(moves[:_MOVES_PER_TICK])
        return len(moves) <= _MOVES_PER_TICK

    def _send_overviews(self, to_all: bool) -> None:
        audiences: dict[int | None, list[Spectator]] = defaultdict(list)
        for spectator in self._of_overviews:
            if (to_all or not spectator.last_overview) and spectator.is_keeping_up:
                audiences[spectator.tournament].append(spectator)
        by_tournament: dict[int | None, list[WatchedGame]] = defaultdict(list)
        for game, _ in self._games.values() if audiences else ():
            by_tournament[game.spec.tournament].append(game)
        friendly = by_tournament.pop(None, [])
        by_tournament[None] = [*itertools.chain(*by_tournament.values()), *friendly]
        for tournament, audience in audiences.items():
            overview = orjson.dumps(_overview(by_tournament[tournament]))
            for spectator in audience:
                if spectator.last_overview != overview:
                    spectator.socket.send(overview)
                    spectator.last_overview = overview


def summary(game: WatchedGame) -> dict[str, Any]:
    assert game.feed is not None
    return {
        "id": game.spec.id,
        "game": game.spec.game,
        "players": [player.name for player in game.spec.players],
        "tournament": game.spec.tournament,
        "rated": game.rated,
        **game.feed.standing,
    }


def _overview(games: list[WatchedGame]) -> dict[str, Any]:
    shown = [summary(game) | game.feed.looks for game in games[:SHOWN_GAMES] if game.feed]
    return {"type": "games", "count": len(games), "games": shown}


def _progress(game: WatchedGame, since: int, known: LiveSteps | None) -> dict[str, Any]:
    """The moves after the first `since`, and the steps that end with the last of them."""
    assert game.feed is not None
    moves = game.feed.moves_since(since)
    return {
        "type": "moves",
        **summary(game),
        "about": find_game(game.spec.game).describe(game.spec.settings),
        "settings": game.spec.settings,
        "moves": moves[: known.move_count - since] if known else moves,
        "steps": known.steps[since:] if known else [game.feed.standing | game.feed.looks],
    }
