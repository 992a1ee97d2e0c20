"""Trying the bot of every team in a class."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arena.authoring.check_games import CheckGame, plan_check, run_check
from arena.authoring.findings import failures_in
from arena.execution.lanes import for_each
from arena.execution.queue import JobQueue
from arena.packages.source import BotSource
from arena.tournament.plan import Plan


@dataclass(frozen=True)
class TeamCheck:
    """One team's bot, and the games that it would get if it were checked alone."""

    bot: BotSource
    games: list[CheckGame]

    @property
    def played(self) -> list[CheckGame]:
        return [game for game in self.games if game.record]

    @property
    def failed(self) -> list[CheckGame]:
        return [game for game in self.games if failures_in(game)]

    @property
    def problem(self) -> str:
        """Its first failure, in one line."""
        for game in self.failed:
            failure = failures_in(game)[0]
            what = "It does not load" if game.is_load_failure else failure.headline
            cause = failure.detail.partition("\n")[0]
            return f"{what}: {cause}" if cause else what
        return ""


def plan_checks(plan: Plan, teams: Sequence[BotSource]) -> list[TeamCheck]:
    """`plan.bots` are the sparring partners."""
    return [
        TeamCheck(bot, plan_check(plan.model_copy(update={"bots": [bot, *plan.bots]})))
        for bot in teams
    ]


async def run_checks(
    queue: JobQueue, checks: Sequence[TeamCheck], on_checked: Callable[[], None]
) -> None:
    async def run(check: TeamCheck) -> None:
        await run_check(queue, check.games, lambda: None)
        on_checked()

    await for_each(queue, run, checks)
