"""The ladder's rules: who plays whom and when, in pairs of games with the sides swapped."""

import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from arena.common.clock import Clock
from arena.competition.ladder.pairing import Candidate, pair_up
from arena.competition.ladder.ratings import Leaderboard, Standing
from arena.packages.source import BotSource

FILL_IN_SECONDS = 1.0
FILL_IN_SECONDS_ALONE = 0.25
RETURN_GAME_SECONDS = 3.0
ANCHOR_EVERY = 4
ENTRANT_EVERY_WHILE_PLACED = 3
"""An upload's other pairs are against house bots, which always count and need no sandbox."""
WINNING_SHARE = 0.6
"""A connected version that scores more is placed likewise, so that house bots test its wins."""
PLACEMENT_GAMES = 30
LONGEST_UPLOAD_REST_SECONDS = 600
SETTLED_GAMES = 800
"""A rating remembers 1,000, so no number of further games would narrow it by more than a tenth."""
SETTLED_GAMES_IF_CLEAR = 100
"""For an upload whose place is clear."""
SETTLED_REST_SECONDS = 3600
"""Of a connected version, which has asked for a game and so gets one in the end."""
GAMES_WITHOUT_REST = 200
GAMES_PER_REST_SECOND = 20
BOSS_REST_SECONDS = 2
"""Between an upload's pairs against its boss: about as long as the last takes to be judged."""
BOSS_REST_SECONDS_IF_CONNECTED = 30
"""So long that a connected bot meets somebody else in between, unless its rating has settled."""
SUSPENSION_SECONDS = 600
"""For a house bot that has failed, as one does without the extra that it needs."""


class QueuedBot(NamedTuple):
    """A connected bot that has asked for a game, and when. An upload or a house bot never asks."""

    bot: BotSource
    since: float


class LadderGame(NamedTuple):
    """A game to be played, with its bots in the order of their seats."""

    bots: tuple[BotSource, BotSource]
    pair: int
    """How many pairs its less experienced entrant has had, which decides the board."""
    is_return: bool = False


@dataclass
class _History:
    """What pairing remembers of a name."""

    version: str | None = None
    """Its entry."""
    games: int = 0
    """Of its entry. The ratings count them too, but later."""
    last_opponent: str | None = None
    last_finish: float = -math.inf
    entered_at: float = -math.inf
    suspended_until: float = -math.inf
    pairs: int = 0
    boss_pairs: int = 0
    pairs_since_anchor: int = 0
    first_moves: int = 0
    """How many more games it has played in seat 0 than in seat 1."""


class Ladder:
    """Decides the rated games. Its caller plays them, and says when each has ended."""

    def __init__(
        self,
        house_bots: Mapping[BotSource, float],
        leaderboard: Leaderboard,
        has_room: Callable[[Sequence[BotSource]], bool],
        may_run: Callable[[str], bool],
        clock: Clock,
    ) -> None:
        """`house_bots` has their ratings. `has_room` tells whether such a game can start now.

        `may_run` tells whether a team's upload may play on the ladder at all. The levels among
        the house bots are the bosses.
        """
        self._anchors = {bot.name: Candidate(bot, rating, 0) for bot, rating in house_bots.items()}
        self._bosses = {each.bot.level: each for each in self._anchors.values() if each.bot.level}
        self._leaderboard = leaderboard
        self._has_room = has_room
        self._may_run = may_run
        self._now = clock.seconds
        self._returns: list[tuple[LadderGame, float]] = []
        self._history: dict[str, _History] = defaultdict(_History)
        # Kept up to date one by one: thousands are too many to describe again for every game.
        self._uploads: dict[str, Candidate] = {}
        self._clear_places: set[str] = set()

    def enter(self, name: str, version: str, upload: BotSource | None) -> None:
        """Make a version its team's entry. With an `upload`, it plays without asking."""
        history = self._history[name]
        if history.version != version:
            history.version, history.games, history.entered_at = version, 0, self._now()
        self._uploads.pop(name, None)
        if upload:
            self._uploads[name] = self._candidate(upload)

    def refresh(self, names: Iterable[str]) -> None:
        """Take note of these names' standings, and of the places that those have put in doubt."""
        before, self._clear_places = self._clear_places, self._leaderboard.clear_places
        for name in (*names, *(before ^ self._clear_places)):
            if known := self._uploads.get(name):
                self._uploads[name] = self._candidate(known.bot)

    def due_games(
        self, queued: Sequence[QueuedBot], is_busy: Callable[[str], bool], *, is_alone: bool = False
    ) -> Iterator[LadderGame]:
        """Yield the games that are due. Start each before taking the next.

        Pairs that have begun are finished first. Then whoever has had the fewest of its first
        games chooses first, and among the others whoever has waited longest. `is_alone` is whether
        only one name is connected.
        """
        waiting: dict[str, list[QueuedBot]] = defaultdict(list)
        for each in queued:
            waiting[each.bot.name].append(each)
        engaged = set(waiting)

        def is_free(bot: BotSource) -> bool:
            name = bot.name
            return bot.is_connected or (
                name not in engaged and not is_busy(name) and self._may_run(name)
            )

        yield from self._return_games(waiting, engaged, is_free)
        if self._has_room(()):
            patience = FILL_IN_SECONDS_ALONE if is_alone else FILL_IN_SECONDS
            left = itertools.chain(*waiting.values())
            yield from self._new_pairs([self._candidate(b, t + patience) for b, t in left], is_free)

    def finish(self, game: LadderGame, *, counts: bool, failed: Collection[str] = ()) -> None:
        """Hear that a game has ended, or was voided. `failed` has the house bots that forfeited."""
        now, (first, second) = self._now(), game.bots
        for name in failed:
            self._history[name].suspended_until = now + SUSPENSION_SECONDS
        for bot in game.bots:
            history = self._history[bot.name]
            history.last_finish = now
            if counts and not failed and self._is_entry(bot):
                history.games += 1
        self.refresh((first.name, second.name))
        if counts and not (game.is_return or failed):
            owed = LadderGame((second, first), game.pair, is_return=True)
            self._returns.append((owed, now + RETURN_GAME_SECONDS))

    def games_ahead(self, name: str) -> int | None:
        """At most how many games start before an upload's next; None unless it is being placed.

        Entries that arrive later add to it, and uploads that meet each other take from it.
        """
        own = self._uploads.get(name)
        if not own or own.turn[0] >= PLACEMENT_GAMES or not self._may_run(name):
            return None
        owed = [[bot.name for bot in game.bots] for game, _ in self._returns]
        if (
            place := next((at for at, names in enumerate(owed) if name in names), None)
        ) is not None:
            return place
        # Each plays whole pairs until it has caught up, or one pair if it has waited longer.
        return len(owed) + sum(
            2 * max(1, math.ceil((own.turn[0] - each.turn[0]) / 2))
            for each in self._uploads.values()
            if each.turn < own.turn and self._may_run(each.bot.name)
        )

    def placement_waits(self) -> list[float]:
        """For each upload that is being placed, the seconds since it entered or last played."""
        now, histories = self._now(), self._history
        return [
            now - max(histories[name].entered_at, histories[name].last_finish)
            for name, each in self._uploads.items()
            if each.turn[0] < PLACEMENT_GAMES and self._may_run(name)
        ]

    def _return_games(
        self,
        waiting: dict[str, list[QueuedBot]],
        engaged: set[str],
        is_free: Callable[[BotSource], bool],
    ) -> Iterator[LadderGame]:
        """Yield the return games that can start. Those that cannot yet keep their bots engaged."""

        def find(old: BotSource) -> BotSource | None:
            if old.is_house:
                return old
            upload = self._uploads.get(old.name)
            present = [each.bot for each in waiting[old.name]]
            present += [upload.bot] if upload and is_free(upload.bot) else []
            return next((bot for bot in present if bot.version == old.version), None)

        owed, self._returns = self._returns, []
        for game, until in owed:
            first, second = found = [find(bot) for bot in game.bots]
            if not all(
                new or self._is_entry(old) for new, old in zip(found, game.bots, strict=True)
            ):
                continue
            for bot in filter(None, found):
                engaged.add(bot.name)
                waiting[bot.name] = [each for each in waiting[bot.name] if each.bot is not bot]
            if first and second and self._has_room((first, second)):
                yield self._noted(game._replace(bots=(first, second)))
            elif (first and second) or self._now() < until:
                self._returns.append((game, until))

    def _new_pairs(
        self, connected: list[Candidate], is_free: Callable[[BotSource], bool]
    ) -> Iterator[LadderGame]:
        now = self._now()
        # All uploads need the same room, so any one of them stands for the rest.
        an_upload = [each.bot for each in itertools.islice(self._uploads.values(), 1)]
        uploads_fit = self._has_room(an_upload)
        everyone = [*connected, *self._uploads.values()] if uploads_fit else connected
        rested = [each for each in everyone if min(each.rests_until, each.boss_at) <= now]
        placing = [c for c in rested if c.turn[0] < PLACEMENT_GAMES and not c.bot.is_connected]
        if any(self._may_run(each.bot.name) for each in placing):
            # Even with room to spare, other uploads' games would slow a placement down.
            ahead = {*placing, *connected}
            rested = [each for each in rested if each.wants_anchor or each in ahead]
        rested.sort(key=attrgetter("turn"))
        seekers = (each for each in rested if uploads_fit or each.bot.is_connected)
        anchors = [
            a for name, a in self._anchors.items() if self._history[name].suspended_until < now
        ]
        for pair in pair_up(seekers, everyone, anchors, is_free, lambda *b: self._has_room(b), now):
            first, second = sorted(pair, key=lambda bot: self._history[bot.name].first_moves)
            entrants = [self._history[b.name] for b in pair if b.name not in self._anchors]
            number = min(each.pairs for each in entrants)
            if first.level or second.level:  # in turn with other pairs, it could miss some boards
                number = entrants[0].boss_pairs
                entrants[0].boss_pairs += 1
            for each in entrants:
                each.pairs += 1
            yield self._noted(LadderGame((first, second), number))
            if not self._has_room(()):
                return
            uploads_fit = uploads_fit and self._has_room(an_upload)

    def _is_entry(self, bot: BotSource) -> bool:
        return self._history[bot.name].version == (bot.version or "")

    def _candidate(self, bot: BotSource, impatient_at: float = -math.inf) -> Candidate:
        history = self._history[bot.name]
        standing = self._leaderboard.standing(bot.name, bot.version or "")
        games = standing.score.played
        if self._is_entry(bot):
            games = history.games = max(games, history.games)
        is_new_upload = games < PLACEMENT_GAMES and not bot.is_connected
        pairs_until_anchor = ANCHOR_EVERY - 1 - history.pairs_since_anchor
        score = standing.score
        is_new_winner = games < PLACEMENT_GAMES and score.points > WINNING_SHARE * score.played
        if (is_new_upload or is_new_winner) and (games // 2 + 1) % ENTRANT_EVERY_WHILE_PLACED:
            pairs_until_anchor = 0
        is_impatient = self._now() >= impatient_at
        waiting_since = max(history.last_finish, history.entered_at)
        boss, boss_at = self._boss_of(bot, standing)
        return Candidate(
            bot,
            standing.estimate,
            standing.deviation,
            history.last_opponent,
            is_impatient,
            wants_anchor=pairs_until_anchor <= 0,
            rests_until=self._rests_until(bot, games, pairs_until_anchor),
            turn=(min(games, PLACEMENT_GAMES), not is_impatient, waiting_since),
            boss=boss,
            boss_at=boss_at,
        )

    def _boss_of(self, bot: BotSource, standing: Standing) -> tuple[str | None, float]:
        """Return the level that a bot may meet, and when it next seeks that for their match."""
        progress = self._leaderboard.progress(bot.name, standing.version)
        if (boss := self._bosses.get(progress.beaten + 1)) is None:
            return None, math.inf
        is_open = progress.state(standing.high, boss.rating) == "open"
        if not is_open or standing.score.played < PLACEMENT_GAMES:
            # Above the first level, no other house bot may be near enough to anchor its rating.
            return boss.bot.name if is_open or progress.beaten else None, math.inf
        history, rest = self._history[bot.name], BOSS_REST_SECONDS
        if bot.is_connected:
            rest = BOSS_REST_SECONDS_IF_CONNECTED if history.last_opponent == boss.bot.name else 0
        return boss.bot.name, history.last_finish + rest

    def _rests_until(self, bot: BotSource, games: int, pairs_until_anchor: int) -> float:
        """Return when a bot next seeks a game. An upload whose rating has settled never does."""
        last_finish = self._history[bot.name].last_finish
        if bot.is_connected:
            # Without a rest between pairs, one quick bot left running would fill the disk.
            rest = (games - GAMES_WITHOUT_REST) / GAMES_PER_REST_SECOND
            return last_finish + (SETTLED_REST_SECONDS if games >= SETTLED_GAMES else rest)
        # One that is due a house bot is no use to the others, so it gets that over with.
        if games < PLACEMENT_GAMES or pairs_until_anchor == 0:
            return last_finish
        enough = SETTLED_GAMES_IF_CLEAR if bot.name in self._clear_places else SETTLED_GAMES
        if games >= enough and pairs_until_anchor > 0:
            return math.inf
        return last_finish + min(games, LONGEST_UPLOAD_REST_SECONDS)

    def _noted(self, game: LadderGame) -> LadderGame:
        first, second = game.bots
        for bot, other, lead in ((first, second, 1), (second, first, -1)):
            history = self._history[bot.name]
            history.first_moves += lead
            history.last_opponent = other.name
            if not game.is_return:
                history.pairs_since_anchor = 0 if other.is_house else history.pairs_since_anchor + 1
        return game
