"""Playing the games that the ladder decides on, and rating them."""

import asyncio
from collections.abc import Sequence
from functools import partial

from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.competition.ladder.ladder import Ladder, LadderGame, QueuedBot
from arena.competition.ladder.ratings import Leaderboard, anchors, rate
from arena.execution.worker import Worker
from arena.packages.source import BotSource
from arena.records.record import GameRecord
from arena.server.background import log
from arena.server.house import house_forfeits
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.server.sessions.session import ClientSession, GameRequest
from arena.storage.store import Store

_LEAST_REST_SECONDS = 0.2
_REST_PER_WORK = 3


class LadderGames:
    """The queue of connected bots, the ladder's games among them and the uploads, and ratings."""

    def __init__(
        self, participants: Participants, live_games: LiveGames, worker: Worker[Store], clock: Clock
    ) -> None:
        self.leaderboard = Leaderboard()
        self._participants = participants
        self._competition = participants.competition
        self._live_games = live_games
        self._worker = worker
        self._clock = clock
        self._queue: dict[ClientSession, GameRequest] = {}
        self._is_stale = asyncio.Event()
        game = self._competition.settings.game
        self._anchors = anchors(game)
        house_bots = {participants.house[game.name, n]: elo for n, elo in self._anchors.items()}
        self._barred: set[str] = set()
        self._with_uploads = True
        self._ladder = Ladder(house_bots, self.leaderboard, self._has_room, self._may_run, clock)
        self._entered: dict[str, str] = {}
        self._uploaded: dict[str, BotSource] = {}
        self._unread: set[str] = set()
        """The teams whose entry has changed since the leaderboard was read."""

    def add(self, session: ClientSession) -> None:
        if session not in self._queue or session.request is not self._queue[session]:
            session.request = self._queue[session] = GameRequest(since=self._clock.seconds())

    def dispatch(self, barred: set[str], *, with_uploads: bool) -> None:
        """`barred` names the bots that are in a tournament."""
        self._queue = {each: asked for each, asked in self._queue.items() if each.request is asked}
        self._barred, self._with_uploads = barred, with_uploads
        self._follow_entries()
        queued = [
            QueuedBot(session.bot, request.since)
            for session, request in self._queue.items()
            if session.is_idle and session.name not in barred
        ]
        playing, settings = self._live_games.playing, self._competition.settings
        is_alone = len(self._participants.lobby.by_name) == 1
        due = self._ladder.due_games(queued, lambda n: playing[n] > 0, is_alone=is_alone)
        for game in due:
            board = settings.boards[game.pair % len(settings.boards)]
            job = self._live_games.new_game(game.bots, settings.game.name, board)
            self._live_games.start(job, rated=True).add_done_callback(partial(self._on_end, game))

    def games_ahead(self, name: str) -> int | None:
        """At most how many games start before an upload's next; None unless it is being placed."""
        self._follow_entries()
        return self._ladder.games_ahead(name)

    def waits(self) -> list[float]:
        """How many seconds each connected bot in the queue has waited for a game."""
        now = self._clock.seconds()
        return [now - asked.since for each, asked in self._queue.items() if each.request is asked]

    def placement_waits(self) -> list[float]:
        """The same for each upload that has yet to play all its first games."""
        return self._ladder.placement_waits()

    async def rate(self) -> None:
        """Rate versions that have played, and read the standings of entries that have changed."""
        self._follow_entries()
        wanted = {name: self._entered[name] for name in self._unread}
        arguments = self._competition.ladder, self._anchors, set(wanted.items()), self._clock
        standings, is_behind = await self._worker.call(rate, *arguments)
        self._unread -= {name for name in wanted if self._entered[name] == wanted[name]}
        shown = [each for each in standings if self._entered.get(each.name, "") == each.version]
        self.leaderboard.update(shown, replaced=wanted)
        self._ladder.refresh(each.name for each in shown)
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

    def _has_room(self, bots: Sequence[BotSource]) -> bool:
        is_held_back = not self._with_uploads and any(bot.is_upload for bot in bots)
        return not is_held_back and self._live_games.has_room(bots)

    def _may_run(self, name: str) -> bool:
        return name not in self._barred and self._participants.may_run(name)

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
        self._is_stale.set()

    def _on_end(self, game: LadderGame, playing: asyncio.Task[GameRecord | None]) -> None:
        record = None if playing.cancelled() else playing.result()
        self._ladder.finish(
            game, counts=bool(record), failed=house_forfeits(record) if record else ()
        )
        self._is_stale.set()
