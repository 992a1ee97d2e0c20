"""Rated games: in pairs with the sides swapped, among queued bots, uploads and the house bots."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from arena.records.record import GameRecord
from arena.server.house import anchors, house_forfeits
from arena.server.leaderboard import Leaderboard
from arena.server.live_games import LiveGames, Side
from arena.server.pairing import Contender, pair_up
from arena.server.roster import Roster
from arena.server.sessions import ClientSession, GameRequest
from arena.server.settings import ServerSettings
from arena.server.uploads import Upload

FILL_IN_SECONDS = 1.0
FILL_IN_SECONDS_ALONE = 0.25
RETURN_GAME_SECONDS = 3.0
ANCHOR_EVERY = 4
PLACEMENT_GAMES = 30
UPLOAD_REST_SECONDS = 600
GAMES_WITHOUT_REST = 200
LONGEST_REST_SECONDS = 60
_GAMES_PER_REST_SECOND = 20
_BENCH_SECONDS = 600
"""For a house bot that has failed, as `master` does without its engine."""


@dataclass
class _Form:
    """What pairing remembers of a name."""

    last_opponent: str | None = None
    last_finish: float = float("-inf")
    benched_until: float = float("-inf")
    pairs_since_anchor: int = 0
    first_moves: int = 0
    """How many more games it has played in seat 0 than in seat 1."""


class _ReturnGame(NamedTuple):
    sides: tuple[Side, Side]
    until: float


class Ladder:
    def __init__(
        self, terms: ServerSettings, roster: Roster, live_games: LiveGames, leaderboard: Leaderboard
    ) -> None:
        self._terms = terms
        self._roster = roster
        self._live_games = live_games
        self._leaderboard = leaderboard
        self._queue: dict[ClientSession, GameRequest] = {}
        self._returns: list[_ReturnGame] = []
        self._forms: dict[str, _Form] = defaultdict(_Form)
        self._anchors = [
            Contender[Side](roster.house[terms.game.name, name], name, rating, 0)
            for name, rating in anchors(terms.game).items()
        ]

    def add(self, session: ClientSession) -> None:
        if session not in self._queue or session.wish is not self._queue[session]:
            session.wish = self._queue[session] = GameRequest()

    def dispatch(self, barred: set[str]) -> None:
        """`barred` names the bots that are in a tournament."""
        self._queue = {each: wish for each, wish in self._queue.items() if each.wish is wish}
        free: dict[str, list[Side]] = defaultdict(list)
        for session in self._queue:
            if session.is_idle and session.name not in barred:
                free[session.name or ""].append(session)
        for upload in self._roster.uploads_on_the_ladder():
            if not self._live_games.playing[upload.name] and upload.name not in barred:
                free.setdefault(upload.name, [upload])
        self._returns = [each for each in self._returns if self._is_still_owed(each, free)]
        if self._live_games.starts_left > 0:
            self._pair([side for sides in free.values() for side in sides])

    def _is_still_owed(self, game: _ReturnGame, free: dict[str, list[Side]]) -> bool:
        """Takes its bots out of `free`, whether to play it or to wait for it."""
        sides = [side for old in game.sides if (side := self._take_again(old, free))]
        if len(sides) == 2:
            if not self._has_room(*sides):
                return True
            self._start(*sides, is_return=True)
            return False
        return monotonic() < game.until

    def _take_again(self, old: Side, free: dict[str, list[Side]]) -> Side | None:
        if not isinstance(old, ClientSession | Upload):
            return old
        sides = free.get(old.name or "", [])
        same = next((side for side in sides if side.version == old.version), None)
        if same:
            sides.remove(same)
        return same

    def _pair(self, sides: list[Side]) -> None:
        contenders = [self._contender(side) for side in sides if self._has_room(side)]
        fit = [each for each in self._anchors if self._form(each.who).benched_until < monotonic()]
        for one, other in pair_up(contenders, fit, self._has_room):
            first, second = sorted((one, other), key=lambda side: self._form(side).first_moves)
            self._start(first, second, is_return=False)
            if self._live_games.starts_left <= 0:
                return

    def _contender(self, side: Side) -> Contender[Side]:
        form, now = self._form(side), monotonic()
        standing = self._leaderboard.standing(side.name or "", side.version or "")
        rested = now - form.last_finish
        if isinstance(side, ClientSession):
            is_alone = len(self._roster.lobby.by_name) == 1
            patience = FILL_IN_SECONDS_ALONE if is_alone else FILL_IN_SECONDS
            is_impatient = now - self._queue[side].since >= patience
            is_seeking = rested >= _rest_after(standing.games)
        else:
            is_rated = self._leaderboard.as_of > form.last_finish
            is_impatient = True
            is_placing = is_rated and standing.games < PLACEMENT_GAMES
            is_seeking = is_placing or rested >= UPLOAD_REST_SECONDS
        return Contender(
            side,
            standing.name,
            standing.rating,
            standing.deviation,
            form.last_opponent,
            is_impatient,
            wants_anchor=form.pairs_since_anchor >= ANCHOR_EVERY - 1,
            is_seeking=is_seeking,
        )

    def _has_room(self, *sides: Side) -> bool:
        return self._live_games.has_room(self._terms.game.name, sides)

    def _form(self, side: Side) -> _Form:
        return self._forms[side.name or ""]

    def _start(self, first: Side, second: Side, *, is_return: bool) -> None:
        for side, other, lead in ((first, second, 1), (second, first, -1)):
            form = self._form(side)
            form.first_moves += lead
            form.last_opponent = other.name
            if not is_return:
                is_entrant = isinstance(other, ClientSession | Upload)
                form.pairs_since_anchor = form.pairs_since_anchor + 1 if is_entrant else 0

        def on_end(record: GameRecord | None) -> None:
            now = monotonic()
            self._form(first).last_finish = self._form(second).last_finish = now
            self._leaderboard.mark_stale()
            failed = house_forfeits(record) if record else {}
            for name in failed:
                self._forms[name].benched_until = now + _BENCH_SECONDS
            if record and not (is_return or failed):
                self._returns.append(_ReturnGame((second, first), now + RETURN_GAME_SECONDS))

        spec = self._live_games.new_game(
            (first, second), self._terms.game.name, self._terms.settings
        )
        game = self._live_games.open(spec, (first, second), rated=True)
        game.add_done_callback(lambda done: on_end(_record_of(done)))


def _record_of(game: asyncio.Task[GameRecord | None]) -> GameRecord | None:
    return None if game.cancelled() else game.result()


def _rest_after(games: int) -> float:
    """Between pairs. Without it, one quick bot left running would fill the disk."""
    return min(LONGEST_REST_SECONDS, (games - GAMES_WITHOUT_REST) / _GAMES_PER_REST_SECOND)
