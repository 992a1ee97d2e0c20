"""Everything that decides a tournament's games. It is stored, so that they can be played later."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from pydantic import BaseModel

from arena.common.errors import ArenaError, warn
from arena.common.extras import require_extra
from arena.common.seeds import derive_seed, is_secret
from arena.common.text import count
from arena.common.units import format_ms
from arena.execution.job import GameJob, Job
from arena.games import find_game, house_bot_in
from arena.llm.endpoint import endpoint_of
from arena.packages.discovery import PLACEHOLDER, argument_for
from arena.packages.models import why_no_model
from arena.packages.source import BotSource
from arena.packages.submissions import Skipped
from arena.records.record import DEFAULT_START_MS
from arena.tournament import formats
from arena.tournament.kinds import TOURNAMENT, StoredKind
from arena.tournament.openings import Opening
from arena.tournament.stages import Outcome, Pairing, Rules, Stage

MAX_GAMES = 10**9

AnyJob = TypeVar("AnyJob", bound=Job[Any])


class Plan(BaseModel):
    """A tournament's bots, game and format. Its JSON is in the store, so its fields last."""

    kind: StoredKind = TOURNAMENT
    game: str
    settings: dict[str, Any]
    """Those of the first board."""
    boards: list[dict[str, Any]] = []
    """The settings of every board, if there are several. Each pair of games takes the next."""
    rules: Rules
    opening: int = 0
    openings: list[Opening] = []
    """Instead of random ones. Each pair of games takes the next that is on its board."""
    clocks: dict[str, int] = {}
    """The bots that have their own time for a move, in milliseconds."""
    token_limit: int | None = None
    """For all its language models together, however often it is resumed."""
    start_ms: int = DEFAULT_START_MS
    bots: list[BotSource]
    skipped: list[Skipped] = []
    log: str | None = None
    """The absolute path of the match log that its games are appended to."""
    store_folder: str | None = None
    """Where its store lay then, by which its bots are known again once both have been moved."""

    @property
    def names(self) -> list[str]:
        return [bot.name for bot in self.bots]

    @property
    def models(self) -> list[BotSource]:
        return [bot for bot in self.bots if bot.is_model]

    @property
    def all_boards(self) -> list[dict[str, Any]]:
        return self.boards or [self.settings]

    def argument_for(self, name: str) -> str:
        """The BOT argument by which a user would name one of its bots."""
        return next((argument_for(bot) for bot in self.bots if bot.name == name), PLACEHOLDER)

    def check(self) -> None:
        """Raise ArenaError for whatever would stop the games halfway."""
        if not 1 <= self.rules.games <= MAX_GAMES:
            raise ArenaError(f"--games must be between 1 and {MAX_GAMES:,}.")
        if self.opening < 0:
            raise ArenaError("--opening must be 0 or more.")
        if self.opening and self.openings:
            raise ArenaError("--opening and --openings both say how games start. Give only one.")
        rounds = 1
        if not self.kind.has_own_pairings:
            formats.check(self.rules, self.names)
            rounds = formats.planned_rounds(self.rules, self.names)
        for bot in self.bots:
            if (house_bot := house_bot_in(bot.target)) and house_bot.extra:
                require_extra(house_bot.extra, bot.name)
            if bot.level and bot.name in self.clocks:
                raise ArenaError(f"--move-time-of: {bot.name} is a level, and so has no clock.")
        self.check_models()
        for board in self.all_boards:
            find_game(self.game).opening(board, 0, self.opening)
        reached = rounds * self._pairs
        if reached < len(self.boards):
            warn(
                f"Each pair of games takes the next board, so only {reached} of the "
                f"{len(self.boards)} boards will be played. Play more games for the rest."
            )

    def check_models(self) -> None:
        """Raise ArenaError unless its language models can be asked."""
        if self.token_limit and not self.models:
            raise ArenaError("--token-limit holds only for llm:MODEL, and none plays here.")
        for bot in self.models:
            if not self.kind.plays_models:
                raise ArenaError(why_no_model(bot.name))
            endpoint_of(bot)

    def next_stage(self, stages: Sequence[Stage], outcomes: Sequence[Outcome]) -> Stage | None:
        if self.kind.is_match and not stages:
            first, second = self.names  # as they were named, where a tournament would draw lots
            return Stage((Pairing(first, second, self.rules.games, 1),))
        return formats.next_stage(self.rules, self.names, stages, outcomes)

    def job(self, job_type: type[AnyJob], bots: Sequence[BotSource], **spec: Any) -> AnyJob:
        """A job for these bots on the first board. `spec` adds to its GameSpec, or overrides."""
        spec = {"opening": self.opening, "start_ms": self.start_ms, **spec}
        settings = spec.pop("settings", self.settings)
        job = job_type.of(bots, self.game, settings, self.clocks, **spec)
        return replace(job, counts_for_marks=self.kind.counts_for_marks)

    def board_of(self, pairing: Pairing, index: int) -> int:
        """Return which of `all_boards` one game of a pairing is on."""
        # A round goes on through the boards from where the one before it ended.
        return ((pairing.round - 1) * self._pairs + index // 2) % len(self.all_boards)

    def start_of(self, pairing: Pairing, index: int, stage: int) -> dict[str, Any]:
        """Return the `settings`, `seed` and `opening_moves` of one game of a pairing."""
        game, boards = find_game(self.game), self.all_boards
        number = self.board_of(pairing, index)
        board, moves = boards[number], []
        if self.openings:  # counted by stage too, so that a knockout's extra games get new ones
            turn = (max(pairing.round - 1, stage) * self._pairs + index // 2) // len(boards)
            own = [each for each in self.openings if each.board == number]
            moves = game.read_moves(own[turn % len(own)].moves)
        names = [] if self.kind.shares_seeds else sorted((pairing.first, pairing.second))
        seed = derive_seed(self.rules.seed, stage, *names, index // (1 if game.has_secrets else 2))
        if is_secret(self.rules.seed):
            # With one seed for a pair of games, a bot would get its seat's seed in the first,
            # and know its opponent's in the second. So the pair shares only its opening.
            moves = moves or game.opening(board, seed, self.opening)
            seed = derive_seed(self.rules.seed, stage, *names, index, "alone")
        return {"settings": board, "seed": seed, "opening_moves": moves}

    def puzzle_job(self, index: int, **spec: Any) -> GameJob:
        """The job for one puzzle. Its seed is the position's, so that a bot's answer repeats."""
        game, opening = find_game(self.game), self.openings[index]
        board, moves = self.all_boards[opening.board], game.read_moves(opening.moves)
        seat, seed = game.state_after(board, 0, moves).mover, derive_seed(opening.moves)
        spec |= {"settings": board, "seed": seed, "opening_moves": moves, "puzzle_seat": seat}
        return self.job(GameJob, self.bots[::-1] if seat else self.bots, **spec)

    @property
    def _pairs(self) -> int:
        return math.ceil(self.rules.games / 2)

    def describe(self) -> str:
        parts = [
            " and ".join(dict.fromkeys(map(find_game(self.game).describe, self.all_boards))),
            f"{format_ms(self.settings['move_ms'])} a move",
        ]
        parts += [f"{format_ms(ms)} for {name}" for name, ms in self.clocks.items()]
        if not (self.kind.is_match or self.kind.has_own_pairings):
            parts[:0] = [self.rules.format, count(len(self.bots), "bot")]
        if self.opening:
            parts.append(f"openings of {self.opening}")
        if self.openings:
            parts.append(count(len(self.openings), "puzzle" if self.kind.is_puzzles else "opening"))
        if self.token_limit:
            parts.append(f"up to {count(self.token_limit, 'token')}")
        if any(bot.sandbox for bot in self.bots):
            parts.append("sandboxed")
        return ", ".join(parts)
