"""A tuning in the terminal: how far it has got and what it found. Also as JSON."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from arena.authoring.check import not_loading
from arena.authoring.tuning.results import Trial
from arena.authoring.tuning.space import Parameter
from arena.authoring.tuning.tuner import Tuner, TuningObserver
from arena.cli import shell
from arena.cli.playing import Display
from arena.cli.terminal import command_line, err, line, new_table, out
from arena.common.locations import StoreLocation
from arena.common.text import count
from arena.packages.discovery import argument_for
from arena.packages.parameters import format_params
from arena.packages.source import BotSource
from arena.tournament.plan import Plan

_DEFAULTS_WON = "No gain: none of the values that were tried did better than the defaults."


class TuningDisplay(Display, TuningObserver):
    """A bar that counts the games of the whole tuning, and a line for each round."""

    _of_earlier_rounds = 0

    def expect(self, games: int) -> None:
        self.progress.update(self.task, total=games)

    def on_load_failure(self, name: str, cause: str) -> None:
        raise not_loading(name, cause)

    def on_progress(self, finished: int, planned: int) -> None:
        self.games = self._of_earlier_rounds + finished  # those of earlier runs too
        self.progress.update(self.task, description="Tuning", completed=self.games)

    def on_round(self, title: str, games: int, best: Trial | None, is_stored: bool) -> None:
        self._of_earlier_rounds += games
        self.on_progress(0, 0)
        said = f"{title}: {count(games, 'game')}{', from the store' if is_stored else ''}."
        if best:
            said += f" Best: {format_params(best.values)}, {best.score:.0%} of the points."
        err.say(said, soft_wrap=True)


def introduce(plan: Plan, space: Sequence[Parameter], declared: Sequence[Parameter]) -> None:
    name, *others = plan.names
    against = " and ".join(others) or "its defaults"
    err.say(f"Tuning {name} against {against}: {plan.describe()}, seed {plan.rules.seed}", "bold")
    if left_out := [each.name for each in declared if each not in space]:
        said = f"Not searched, for want of a range: {', '.join(left_out)}. --param gives one."
        err.say(said, "yellow")


def result_json(tuner: Tuner, bot: BotSource) -> dict[str, Any]:
    winner, test = tuner.winner, tuner.test
    assert winner is not None
    others = test and test.against_others
    return {
        "name": bot.name,
        "gain": bool(test and test.is_gain),
        "conclusion": test.conclusion if test else _DEFAULTS_WON,
        "defaults": {each.name: each.start for each in tuner.space},
        "params": winner.values,
        "bot": argument_for(replace(bot, params=tuner.params_of(winner))),
        "test": test
        and {
            "id": f"t{test.tournament}",
            "games": 2 * len(test.distinct),
            **asdict(test.estimate),
            "opponents": others._asdict() if others else None,
        },
        "trials": [
            {"params": trial.values, "score": trial.score, "games": 2 * len(trial.pairs)}
            for trial in tuner.trials
        ],
    }


def print_result(tuner: Tuner, bot: BotSource, db: StoreLocation) -> None:
    winner, test, result = tuner.winner, tuner.test, result_json(tuner, bot)
    assert winner is not None
    table = new_table()
    for title in ("Parameter", "Searched", "Default", "Best found"):
        table.add_column(title, overflow="fold")
    for each in tuner.space:
        searched = ", ".join(map(str, each.choices)) or f"{each.low} to {each.high}"
        default = "" if each.start is None else each.start
        cells = each.name, searched, default, winner.values[each.name]
        table.add_row(*(line(str(cell)) for cell in cells))
    out.print("", table, "", sep="\n")
    if failed := [trial for trial in tuner.trials if any(pair.forfeits for pair in trial.pairs)]:
        example = format_params(failed[0].values)
        said = f"{count(len(failed), 'trial')} forfeited games, such as {example}."
        argument = argument_for(replace(bot, params=tuner.params_of(failed[0])))
        out.say(f"{said} See why: {command_line('check', argument)}", "yellow", soft_wrap=True)
    out.say(result["conclusion"], "bold")
    if result["gain"]:
        out.say(
            f"Make them its defaults, or enter it as: {shell.join([result['bot']])}", soft_wrap=True
        )
    if test:
        out.say(f"The test's games: {command_line('results', f't{test.tournament}', db=db)}", "dim")
