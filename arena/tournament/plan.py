"""Everything that decides a tournament's games. It is stored, so that they can be played later."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel

from arena.errors import ArenaError
from arena.execution.job import Job
from arena.extras import require_extra
from arena.games import find_game, house_bot_in
from arena.records.record import DEFAULT_START_MS
from arena.runner.packages.submissions import Skipped
from arena.runner.source import BotSource
from arena.text import count
from arena.tournament import formats
from arena.tournament.stages import Outcome, Pairing, Rules, Stage
from arena.units import format_ms

MAX_GAMES = 10**9

AnyJob = TypeVar("AnyJob", bound=Job[Any])


class Plan(BaseModel):
    """A tournament's bots, game and format. Its JSON is in the store, and so is public."""

    kind: str = "tournament"
    """Or `match`, or whichever command made it."""
    game: str
    settings: dict[str, Any]
    rules: Rules
    opening: int = 0
    start_ms: int = DEFAULT_START_MS
    bots: list[BotSource]
    skipped: list[Skipped] = []
    log: str | None = None
    """The absolute path of the match log that its games are appended to."""

    @property
    def names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    @property
    def is_match(self) -> bool:
        return self.kind in ("match", "comparison")

    @property
    def is_resumable(self) -> bool:
        """Whether `arena resume` can play its missing games."""
        return self.kind in ("tournament", "match")

    def check(self) -> None:
        """Raise ArenaError for whatever would stop the games halfway."""
        if not 1 <= self.rules.games <= MAX_GAMES:
            raise ArenaError(f"--games must be between 1 and {MAX_GAMES:,}.")
        if self.opening < 0:
            raise ArenaError("--opening must be 0 or more.")
        formats.check(self.rules, self.names)
        for bot in self.bots:
            if (house_bot := house_bot_in(bot.target)) and house_bot.extra:
                require_extra(house_bot.extra, bot.name)
        find_game(self.game).opening(self.settings, 0, self.opening)

    def next_stage(self, stages: Sequence[Stage], outcomes: Sequence[Outcome]) -> Stage | None:
        if self.is_match and not stages:
            first, second = self.names  # as they were named, where a tournament would draw lots
            return Stage((Pairing(first, second, self.rules.games, 1),))
        return formats.next_stage(self.rules, self.names, stages, outcomes)

    def job(self, kind: type[AnyJob], bots: Sequence[BotSource], **spec: Any) -> AnyJob:
        """A job for these bots under this plan's settings. `spec` has the rest of its GameSpec."""
        spec = {"opening": self.opening, "start_ms": self.start_ms, **spec}
        return kind.of(bots, self.game, self.settings, **spec)

    def describe(self) -> str:
        parts = [
            find_game(self.game).describe(self.settings),
            f"{format_ms(self.settings['move_ms'])} a move",
        ]
        if not self.is_match:
            parts[:0] = [self.rules.format, count(len(self.bots), "bot")]
        if self.opening:
            parts.append(f"openings of {self.opening}")
        if any(bot.sandbox for bot in self.bots):
            parts.append("sandboxed")
        return ", ".join(parts)
