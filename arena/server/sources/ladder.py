"""Playing the games that the ladder decides on, and rating them."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial

from arena.common.errors import ArenaError
from arena.common.extras import has_extra
from arena.competition.ladder.ladder import Ladder, LadderGame, QueuedBot
from arena.competition.ladder.ratings import Leaderboard, anchors, rate
from arena.execution.slots import CHECKS
from arena.execution.ticket import Attempt, JobCancelled, Priority, Ticket
from arena.games.levels import levels_of
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.server.background import log
from arena.server.live_games import LiveGames, house_forfeits
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.server.sources.tournaments import Tournaments

_LEAST_REST_SECONDS = 0.2
_REST_PER_WORK = 3


class LadderGames:
    """A source of rated games among the uploads and the connections that ask, and the ratings."""

    priority = Priority.LADDER

    def __init__(
        self,
        resources: ServerResources,
        participants: Participants,
        live_games: LiveGames,
        tournaments: Tournaments,
    ) -> None:
        self.leaderboard = Leaderboard()
        self.turn = f"ladder {participants.competition.id}"
        self._participants = participants
        self._competition = participants.competition
        self._live_games = live_games
        self._tournaments = tournaments
        self._queue = resources.queue
        self._worker = resources.workers.ratings
        self._clock = clock = resources.clock
        self._paired: set[BotSource] = set()
        """The bots whose game is in the queue: in play, or resting after a fault."""
        self._is_stale = asyncio.Event()
        game = self._competition.settings.game
        self._anchors = anchors(game)
        levels = levels_of(game).items()
        self.bosses = {n: bot.rating for n, bot in levels if not bot.extra or has_extra(bot.extra)}
        """The ratings of the levels that can play here, by name, the weakest first."""
        names = *game.house_bots, *self.bosses
        house_bots = {participants.house[game.name, n]: self._anchors[n] for n in names}
        self._barred: set[str] = set()
        self._ladder = Ladder(house_bots, self.leaderboard, self._has_room, self._may_run, clock)
        self._entered: dict[str, str] = {}
        self._uploaded: dict[str, BotSource] = {}
        self._unread: set[str] = set()
        """The teams whose entry has changed since the leaderboard was read."""

    def due(self) -> Iterator[Ticket[GameRecord]]:
        self._barred = self._tournaments.entrants
        self._follow_entries()
        lobby, playing = self._participants.lobby, self._live_games.playing
        queued = [
            QueuedBot(session.bot, request.since)
            for session, request in lobby.on_the_ladder()
            if session.is_idle and session.name not in self._barred
            if session.bot not in self._paired
        ]
        paired = {bot.name for bot in self._paired if bot.is_upload}
        for game in self._ladder.due_games(
            queued, lambda n: playing[n] > 0 or n in paired, is_alone=len(lobby.by_name) == 1
        ):
            ticket = Ticket(
                f"Ladder game: {game.bots[0].name} against {game.bots[1].name}",
                partial(self._offer, game),
                priority=self.priority,
                turn=self.turn,
                competition=self._competition.id,
            )
            self._paired.update(game.bots)
            ticket.outcome.add_done_callback(partial(self._on_end, game))
            yield ticket

    def games_ahead(self, name: str) -> int | None:
        """At most how many games start before an upload's next; None unless it is being placed."""
        self._follow_entries()
        return self._ladder.games_ahead(name)

    def waits(self) -> list[float]:
        """How many seconds each connected bot in the queue has waited for a game."""
        now = self._clock.seconds()
        return [now - asked.since for _, asked in self._participants.lobby.on_the_ladder()]

    def placement_waits(self) -> list[float]:
        """The same for each upload that has yet to play all its first games."""
        return self._ladder.placement_waits()

    async def rate(self) -> None:
        """Rate versions that have played, and read the standings of entries that have changed."""
        self._follow_entries()
        wanted = {name: self._entered[name] for name in self._unread}
        arguments = self._competition.ladder, self._anchors, set(wanted.items()), self._clock
        standings, is_behind, matches = await self._worker.call(rate, *arguments)
        self._unread -= {name for name in wanted if self._entered.get(name) == wanted[name]}
        shown = [each for each in standings if self._entered.get(each.name, "") == each.version]
        self.leaderboard.update(shown, replaced=wanted)
        self.leaderboard.boss_matches |= matches
        self._ladder.refresh({*matches, *(each.name for each in shown)})
        if is_behind:
            self._is_stale.set()

    async def keep_rating(self) -> None:
        """Rate whenever games have finished, but rest in between."""
        while True:
            await self._is_stale.wait()
            self._is_stale.clear()
            began = self._clock.seconds()
            try:
                await self.rate()
            except ArenaError as error:
                log.error("The ratings are out of date: %s", error)
            work = self._clock.seconds() - began
            await asyncio.sleep(max(_LEAST_REST_SECONDS, _REST_PER_WORK * work))

    def _offer(self, game: LadderGame) -> Attempt[GameRecord]:
        if not all(map(self._is_willing, game.bots)):
            raise JobCancelled("A player has moved on.")
        live, settings = self._live_games, self._competition.settings
        board = settings.boards[game.pair % len(settings.boards)]
        job = live.new_game(game.bots, settings.game.name, board)
        return Attempt(partial(live.start, job, rated=True), live.slots_for(game.bots))

    def _is_willing(self, bot: BotSource) -> bool:
        if not bot.is_connected:
            return bot.is_house or self._may_run(bot.name)
        lobby = self._participants.lobby
        request = lobby.session_of(bot).request if lobby.is_free(bot) else None
        return bool(request and request.is_for_the_ladder)

    def _has_room(self, bots: Sequence[BotSource]) -> bool:
        # While uploads wait for their load checks, those get the processor.
        is_held_back = CHECKS in self._queue.awaited and any(bot.is_upload for bot in bots)
        return not is_held_back and self._queue.has_room(self._live_games.slots_for(bots))

    def _may_run(self, name: str) -> bool:
        team = self._participants.teams.find(name)
        is_renamed = team is not None and team.name != name
        return not is_renamed and name not in self._barred and self._participants.may_run(name)

    def _follow_entries(self) -> None:
        """Tell the ladder of those that have changed. Finding that none has is quick."""
        entries = self._participants.entries
        if (entries.versions, entries.chosen_uploads) == (self._entered, self._uploaded):
            return
        for name, version in entries.versions.items():
            is_new = self._entered.get(name) != version
            if is_new or self._uploaded.get(name) is not entries.chosen_uploads.get(name):
                self._ladder.enter(name, version, entries.uploads.get((name, version)))
                self._unread.add(name)
        self._entered, self._uploaded = dict(entries.versions), dict(entries.chosen_uploads)
        self._unread &= self._entered.keys()  # a team may have another name now
        self._is_stale.set()

    def _on_end(self, game: LadderGame, outcome: asyncio.Future[GameRecord]) -> None:
        record = None if outcome.cancelled() or outcome.exception() else outcome.result()
        self._paired.difference_update(game.bots)
        self._ladder.finish(
            game, counts=bool(record), failed=house_forfeits(record) if record else ()
        )
        self._is_stale.set()
