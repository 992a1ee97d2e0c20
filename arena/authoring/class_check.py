"""Trying the bot of every team in a class."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from arena.authoring.findings import failures_in
from arena.authoring.trials import Trial, plan_trials, run_trials
from arena.packages.source import BotSource
from arena.tournament.plan import Plan


@dataclass(frozen=True)
class TeamCheck:
    """One team's bot, and the trials that it would get if it were checked alone."""

    bot: BotSource
    trials: list[Trial]

    @property
    def played(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.record]

    @property
    def failed(self) -> list[Trial]:
        return [trial for trial in self.trials if failures_in(trial)]

    @property
    def problem(self) -> str:
        """Its first failure, in one line."""
        for trial in self.failed:
            failure = failures_in(trial)[0]
            what = "It does not load" if trial.is_load_failure else failure.headline
            cause = failure.detail.partition("\n")[0]
            return f"{what}: {cause}" if cause else what
        return ""


def plan_checks(plan: Plan, teams: Sequence[BotSource]) -> list[TeamCheck]:
    """`plan.bots` are the sparring partners."""
    return [
        TeamCheck(bot, plan_trials(plan.model_copy(update={"bots": [bot, *plan.bots]})))
        for bot in teams
    ]


async def run_checks(
    checks: Sequence[TeamCheck], lanes: int, on_checked: Callable[[], None]
) -> None:
    """A team to a lane, so that no bot is loaded twice at once."""
    waiting = iter(checks)

    async def run_lane() -> None:
        for check in waiting:
            await run_trials(check.trials, 1, lambda: None)
            on_checked()

    await asyncio.gather(*(run_lane() for _ in range(lanes)))
