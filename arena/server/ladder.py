"""Playing the games that the ladder decides on, and rating them."""

import asyncio
from functools import partial

from arena.competition.clock import Clock
from arena.competition.ladder import Ladder, LadderBot, LadderGame
from arena.competition.ratings import Leaderboard, anchors, rate
from arena.errors import ArenaError
from arena.execution.worker import Worker
from arena.records.record import GameRecord
from arena.runner.source import BotSource
from arena.server.background import log
from arena.server.house import house_forfeits
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.server.sessions import ClientSession, GameRequest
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
        house_bots = {
            LadderBot[BotSource](participants.house[game.name, name], name): rating
            for name, rating in self._anchors.items()
        }
        self._ladder = Ladder(house_bots, self.leaderboard, live_games.has_room, clock)

    def add(self, session: ClientSession) -> None:
        if session not in self._queue or session.request is not self._queue[session]:
            session.request = self._queue[session] = GameRequest(since=self._clock.seconds())

    def dispatch(self, barred: set[str]) -> None:
        """`barred` names the bots that are in a tournament."""
        self._queue = {each: asked for each, asked in self._queue.items() if each.request is asked}
        queued: list[LadderBot[BotSource]] = [
            LadderBot(session.bot, session.bot.name, session.bot.version or "", request.since)
            for session, request in self._queue.items()
            if session.is_idle and session.name not in barred
        ]
        taken = barred.union(bot.name for bot in queued)
        uploads: list[LadderBot[BotSource]] = [
            LadderBot(upload, upload.name, upload.version or "")
            for upload in self._participants.uploads_on_the_ladder()
            if not self._live_games.playing[upload.name] and upload.name not in taken
        ]
        is_alone = len(self._participants.lobby.by_name) == 1
        for game in self._ladder.due_games(queued + uploads, is_alone=is_alone):
            sides, settings = [bot.side for bot in game.bots], self._competition.settings
            job = self._live_games.new_game(sides, settings.game.name, settings.game_settings)
            playing = self._live_games.start(job, rated=True)
            playing.add_done_callback(partial(self._on_end, game))

    async def rate(self) -> None:
        began, entries = self._clock.seconds(), dict(self._participants.entries.versions)
        arguments = self._competition.ladder, self._anchors, entries, self._clock
        self.leaderboard.update(await self._worker.call(rate, *arguments), began)

    async def keep_rating(self) -> None:
        """Fit the ratings again whenever games have finished, but rest in between."""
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

    def _on_end(
        self, game: LadderGame[BotSource], playing: asyncio.Task[GameRecord | None]
    ) -> None:
        record = None if playing.cancelled() else playing.result()
        self._ladder.finish(
            game, counts=bool(record), failed=house_forfeits(record) if record else ()
        )
        self._is_stale.set()
