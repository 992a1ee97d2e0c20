"""The ladder's rules: who plays whom and when, in pairs of games with the sides swapped."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from arena.competition.clock import Clock
from arena.competition.pairing import Candidate, pair_up
from arena.competition.ratings import Leaderboard

Side = TypeVar("Side")

FILL_IN_SECONDS = 1.0
FILL_IN_SECONDS_ALONE = 0.25
RETURN_GAME_SECONDS = 3.0
ANCHOR_EVERY = 4
PLACEMENT_GAMES = 30
UPLOAD_REST_SECONDS = 600
GAMES_WITHOUT_REST = 200
LONGEST_REST_SECONDS = 60
GAMES_PER_REST_SECOND = 20
SUSPENSION_SECONDS = 600
"""For a house bot that has failed, as one does without the extra that it needs."""


class LadderBot(NamedTuple, Generic[Side]):
    """A bot that could be given a game. `side` is the caller's own handle on it."""

    side: Side
    name: str
    version: str = ""
    queued_at: float | None = None
    """When it asked for a game, if it is connected. An upload or a house bot never asks."""


class LadderGame(NamedTuple, Generic[Side]):
    """A game to be played, with its bots in the order of their seats."""

    bots: tuple[LadderBot[Side], LadderBot[Side]]
    is_return: bool = False


@dataclass
class _History:
    """What pairing remembers of a name."""

    last_opponent: str | None = None
    last_finish: float = float("-inf")
    suspended_until: float = float("-inf")
    pairs_since_anchor: int = 0
    first_moves: int = 0
    """How many more games it has played in seat 0 than in seat 1."""


class Ladder(Generic[Side]):
    """Decides the rated games. Its caller plays them, and says when each has ended."""

    def __init__(
        self,
        house_bots: Mapping[LadderBot[Side], float],
        leaderboard: Leaderboard,
        has_room: Callable[[Sequence[Side]], bool],
        clock: Clock,
    ) -> None:
        """`house_bots` has their ratings. `has_room` tells whether such a game can start now."""
        self._anchors = {
            bot.name: Candidate(bot, bot.name, rating, 0) for bot, rating in house_bots.items()
        }
        self._leaderboard = leaderboard
        self._sides_have_room = has_room
        self._now = clock.seconds
        self._returns: list[tuple[LadderGame[Side], float]] = []
        self._history: dict[str, _History] = defaultdict(_History)

    def due_games(
        self, free: Sequence[LadderBot[Side]], *, is_alone: bool = False
    ) -> Iterator[LadderGame[Side]]:
        """Start each before taking the next. `is_alone` is whether only one name is connected."""
        by_name: dict[str, list[LadderBot[Side]]] = defaultdict(list)
        for bot in free:
            by_name[bot.name].append(bot)
        yield from self._return_games(by_name)
        if not self._has_room():
            return
        patience = FILL_IN_SECONDS_ALONE if is_alone else FILL_IN_SECONDS
        left = (bot for bots in by_name.values() for bot in bots if self._has_room(bot))
        anchors = [
            anchor
            for name, anchor in self._anchors.items()
            if self._history[name].suspended_until < self._now()
        ]
        for pair in pair_up([self._candidate(b, patience) for b in left], anchors, self._has_room):
            first, second = sorted(pair, key=lambda bot: self._history[bot.name].first_moves)
            yield self._noted(LadderGame((first, second)))
            if not self._has_room():
                return

    def finish(self, game: LadderGame[Side], *, counts: bool, failed: Collection[str] = ()) -> None:
        """A voided game does not count. `failed` names the house bots that forfeited it."""
        now, (first, second) = self._now(), game.bots
        self._history[first.name].last_finish = self._history[second.name].last_finish = now
        for name in failed:
            self._history[name].suspended_until = now + SUSPENSION_SECONDS
        if counts and not (game.is_return or failed):
            self._returns.append((LadderGame((second, first), True), now + RETURN_GAME_SECONDS))

    def _has_room(self, *bots: LadderBot[Side]) -> bool:
        return self._sides_have_room([bot.side for bot in bots])

    def _return_games(self, free: dict[str, list[LadderBot[Side]]]) -> Iterator[LadderGame[Side]]:
        """Takes their bots out of `free`, whether to play or to wait for the opponent."""
        owed, self._returns = self._returns, []
        for game, until in owed:
            first, second = (self._take_again(bot, free) for bot in game.bots)
            if first and second and self._has_room(first, second):
                yield self._noted(LadderGame((first, second), True))
            elif (first and second) or self._now() < until:
                self._returns.append((game, until))

    def _take_again(
        self, old: LadderBot[Side], free: dict[str, list[LadderBot[Side]]]
    ) -> LadderBot[Side] | None:
        if old.name in self._anchors:
            return old
        same = next((bot for bot in free[old.name] if bot.version == old.version), None)
        if same:
            free[old.name].remove(same)
        return same

    def _candidate(self, bot: LadderBot[Side], patience: float) -> Candidate[LadderBot[Side]]:
        history, now = self._history[bot.name], self._now()
        standing = self._leaderboard.standing(bot.name, bot.version)
        games, rested = standing.score.played, now - history.last_finish
        if bot.queued_at is None:
            is_placing = games < PLACEMENT_GAMES and self._leaderboard.as_of > history.last_finish
            is_seeking = is_placing or rested >= UPLOAD_REST_SECONDS
        else:
            # Without a rest between pairs, one quick bot left running would fill the disk.
            rest = (games - GAMES_WITHOUT_REST) / GAMES_PER_REST_SECOND
            is_seeking = rested >= min(rest, LONGEST_REST_SECONDS)
        return Candidate(
            bot,
            bot.name,
            standing.rating,
            standing.deviation,
            history.last_opponent,
            is_impatient=bot.queued_at is None or now - bot.queued_at >= patience,
            wants_anchor=history.pairs_since_anchor >= ANCHOR_EVERY - 1,
            is_seeking=is_seeking,
        )

    def _noted(self, game: LadderGame[Side]) -> LadderGame[Side]:
        first, second = game.bots
        for bot, other, lead in ((first, second, 1), (second, first, -1)):
            history = self._history[bot.name]
            history.first_moves += lead
            history.last_opponent = other.name
            if not game.is_return:
                is_anchor = other.name in self._anchors
                history.pairs_since_anchor = 0 if is_anchor else history.pairs_since_anchor + 1
        return game
