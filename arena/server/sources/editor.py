"""The editor's runs: one game of a draft against a house bot, in the sandbox."""

import asyncio
import re
import secrets

from arena.common.seeds import SEED_LIMIT
from arena.common.text import quote
from arena.execution.job import GameJob
from arena.execution.slots import RUNS
from arena.execution.ticket import Priority
from arena.games.levels import house_hint
from arena.protocol.refusal import Refusal, not_found
from arena.records.record import GameRecord
from arena.server import limits
from arena.server.packages import Packages
from arena.server.participants import Participants
from arena.server.resources import ServerResources
from arena.server.uploads import require_sandbox

_LOOP_AT_THE_TOP = re.compile(r"^while\b", re.MULTILINE)
_LOOP_MS = 5000
"""For loading a draft that has one. It is likely a mistake, and its author is waiting."""


class EditorRuns:
    """Plays the code that authors have in the editor, within the limits."""

    def __init__(
        self, resources: ServerResources, participants: Participants, packages: Packages
    ) -> None:
        self._resources = resources
        self._competition = participants.competition
        self._participants = participants
        self._packages = packages
        self._runs: dict[asyncio.Task[object], str | None] = {}

    async def run(self, owner: str | None, source: str, opponent: str, seat: int) -> GameRecord:
        """Play one unstored game against a house bot. Cancelling the call ends its process."""
        hosted = self._competition.settings
        self._check_run(owner, source)
        if not (house_bot := self._participants.house_bot(opponent)):
            hint = house_hint(opponent, hosted.game)
            raise not_found(f"There is no house bot called {quote(opponent)}. {hint}")
        start_ms = hosted.start_ms
        if _LOOP_AT_THE_TOP.search(source):
            start_ms = min(start_ms, _LOOP_MS)
        task = asyncio.current_task()
        assert task is not None
        self._runs[task] = owner
        try:
            async with self._packages.draft(owner or "your bot", source) as draft:
                bots = [house_bot, draft] if seat else [draft, house_bot]
                spec = {"seed": secrets.randbelow(SEED_LIMIT), "start_ms": start_ms}
                job = GameJob.of(bots, hosted.game.name, hosted.game_settings, **spec)
                terms = {"turn": owner or "", "competition": self._competition.id}
                return await self._resources.queue.run(job, RUNS, priority=Priority.EDITOR, **terms)
        finally:
            del self._runs[task]

    def _check_run(self, owner: str | None, source: str) -> None:
        require_sandbox(self._resources)
        limits.check_draft(source)
        running = (each for task, each in self._runs.items() if not task.cancelling())
        if owner is not None and owner in running:
            message = "A name may have one run at a time. Wait for yours to end."
            raise Refusal("too_many_runs", message)
        if len(self._runs) >= limits.MAX_QUEUED_RUNS:
            message = f"The sandbox queues {limits.MAX_QUEUED_RUNS} runs at most. Try again soon."
            raise Refusal("too_many_runs", message)
