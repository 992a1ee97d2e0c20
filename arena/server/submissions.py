"""The editor's Run and Submit. The code runs in the sandbox or not at all."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from arena.competition.entries import UPLOAD_FILE, Upload
from arena.records.record import GameRecord
from arena.referee.player import StandIn
from arena.server import limits
from arena.server.errors import Denied, not_found
from arena.server.house import house_name
from arena.server.live_games import LiveGames
from arena.server.participants import Participants
from arena.server.processes import Processes
from arena.server.settings import ServerSettings
from arena.text import quote, suggestion
from arena.token_bucket import HourlyLimit

_PLACE = re.compile(rf"\({re.escape(UPLOAD_FILE)}, line (\d{{1,9}})\)$", re.MULTILINE)


class Submissions:
    """Tries out and enters the code that teams send, a few at a time."""

    def __init__(
        self,
        settings: ServerSettings,
        participants: Participants,
        live_games: LiveGames,
        processes: Processes,
    ) -> None:
        self._no_sandbox = settings.no_sandbox
        self._game = participants.competition.settings.game
        self._game_settings = participants.competition.settings.game_settings
        self._participants = participants
        self._live_games = live_games
        self._processes = processes
        self._lanes = asyncio.Semaphore(settings.concurrency)
        self._queued: list[str | None] = []
        self._submissions = HourlyLimit(limits.UPLOADS_PER_HOUR)

    async def run(self, owner: str | None, source: str, opponent: str, seat: int) -> GameRecord:
        """One game against a house bot, which is not stored."""
        game = self._game
        draft = self._draft(owner or "your bot", source)
        if not (name := house_name(game, opponent)):
            hint = suggestion(opponent, game.house_bots)
            raise not_found(f"There is no house bot called {quote(opponent)}. {hint}")
        house_bot = self._participants.house[game.name, name]
        sides = (house_bot, draft) if seat else (draft, house_bot)
        async with self._turn(owner):
            spec = self._live_games.new_game(sides, game.name, self._game_settings)
            return await self._processes.play(spec, sides)

    async def submit(self, name: str, source: str) -> tuple[str, str | None]:
        """The version, and why it does not load. Unless there is such a reason, it is entered."""
        upload = self._draft(name, source)
        async with self._turn(name):
            if not self._submissions.take(name):
                message = f"A name may submit {limits.UPLOADS_PER_HOUR} times an hour."
                raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "rate_limit", message)
            upload = upload._replace(version=await self._processes.version_of(upload))
            spec = self._live_games.new_game((upload,) * 2, self._game.name, self._game_settings)
            record = await self._processes.play(spec, (upload, StandIn("absent")))
        if forfeit := record.result.forfeit_of(0):
            return upload.version, forfeit.detail or "It did not load."
        await self._participants.entries.upload(name, upload.version, upload.draft or "")
        return upload.version, None

    def _draft(self, name: str, source: str) -> Upload:
        if self._no_sandbox:
            message = f"This server runs no uploaded code. {self._no_sandbox}"
            raise Denied(HTTPStatus.SERVICE_UNAVAILABLE, "no_sandbox", message)
        content = source.encode(errors="replace")
        if len(content) > limits.MAX_UPLOAD_BYTES:
            message = f"A bot may have {limits.MAX_UPLOAD_BYTES:,} bytes at most."
            raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)
        return Upload(name, "draft", content.decode())

    @asynccontextmanager
    async def _turn(self, owner: str | None) -> AsyncIterator[None]:
        if owner is not None and owner in self._queued:
            message = "A name may have one run at a time. Wait for yours to end."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "too_many_runs", message)
        if len(self._queued) >= limits.MAX_QUEUED_RUNS:
            message = f"The sandbox queues {limits.MAX_QUEUED_RUNS} runs at most. Try again soon."
            raise Denied(HTTPStatus.TOO_MANY_REQUESTS, "too_many_runs", message)
        self._queued.append(owner)
        try:
            async with self._lanes:
                yield
        finally:
            self._queued.remove(owner)


def line_of(detail: str) -> int | None:
    """The line of an upload that a forfeit's cause points to."""
    found = _PLACE.search(detail.partition("\n")[0])
    return int(found[1]) if found else None
