"""`arena compare`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any

import typer
from rich.progress import Progress

from arena.authoring.check import not_loading
from arena.authoring.comparison import ComparisonTest, usual_opening
from arena.cli import playing
from arena.cli.options import (
    ConditionOptions,
    GameOptions,
    Json,
    RunOptions,
    SandboxOptions,
    Seed,
    UsualOpening,
    argument,
    with_groups,
)
from arena.cli.terminal import err, out, print_json, progress_bar
from arena.cli.views import report
from arena.common.errors import ArenaError
from arena.common.text import count
from arena.packages.discovery import find_each
from arena.packages.submissions import Found
from arena.records.record import GameRecord
from arena.tournament.kinds import COMPARISON
from arena.tournament.notes import on_starvation
from arena.tournament.options import choose_seed
from arena.tournament.running import TournamentRun
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament


def _number(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


@with_groups
def command(
    new: Annotated[str, argument("NEW", "The bot with your change.")],
    old: Annotated[str, argument("OLD", "The bot to measure it against.")],
    *,
    games: Annotated[int, _number("N", "Stop after this many games, decided or not.")] = 2000,
    elo: Annotated[float, _number("GAP", "The smallest gap in Elo that matters.")] = 50,
    alpha: Annotated[float, _number("P", "The risk of naming one of two equal bots.")] = 0.05,
    beta: Annotated[float, _number("P", "The risk of missing a gap that matters.")] = 0.05,
    opening: UsualOpening = None,
    conditions: ConditionOptions,
    seed: Seed = None,
    game: GameOptions,
    run: RunOptions,
    guard: SandboxOptions,
    as_json: Json = False,
) -> None:
    """Play two bots until it is clear which is stronger."""
    if games < 2:
        raise ArenaError("--games must be at least 2, since games are played in pairs.")
    chosen = game.chosen_game()
    found = Found(guard.apply(find_each([new, old], chosen), chosen))
    if opening is None and conditions.openings is None:
        opening = usual_opening(chosen, game.boards())
    rules = Rules(games=games - games % 2, seed=choose_seed(seed, chosen.name))
    plan = playing.make_plan(COMPARISON, found, rules, opening, game, conditions, run.log)
    contest = ComparisonTest(plan.names[0], plan.names[1], elo, alpha, beta)
    with playing.new_tournament(plan, run) as stored:
        err.print(report.heading(stored))
        with stored.claimed(), progress_bar(counts=False) as progress:
            watcher = _Watcher(progress, bool(run.show_output), contest)
            running = TournamentRun(stored, watcher)
            try:
                run.on_queue(stored.plan.bots, running.check_and_run)
            except KeyboardInterrupt:
                err.say(f"Stopped. {contest.conclusion()}")
                raise
        _report(stored, contest, as_json)


class _Watcher(playing.Display):
    def __init__(self, progress: Progress, show_output: bool, contest: ComparisonTest) -> None:
        super().__init__(progress, show_output)
        self._contest = contest

    def on_load_failure(self, name: str, cause: str) -> None:
        raise not_loading(name, cause)

    def on_stage(self, first_game: int) -> None:
        self._contest.next_game = first_game

    def on_saved(self, records: Sequence[GameRecord]) -> None:
        super().on_saved(records)
        self._contest.add(records)

    def on_progress(self, finished: int, planned: int) -> None:
        standing = self._contest.standing
        gap = f"{standing.estimate.elo:+.0f} \u00b1 {standing.estimate.error:.0f} Elo"
        text = f"{count(finished, 'game')}, {gap}" if standing.pairs else "Playing"
        done = max(standing.progress, finished / planned)
        self.progress.update(self.task, description=text, completed=done, total=1.0)

    def has_seen_enough(self) -> bool:
        return self._contest.standing.verdict is not None


def _report(stored: StoredTournament, contest: ComparisonTest, as_json: bool) -> None:
    standing, table = contest.standing, stored.standings()
    if as_json:
        stronger = {"stronger": contest.new, "weaker": contest.old}.get(standing.verdict or "")
        print_json(
            {
                **report.results_json(stored, table),
                "verdict": standing.verdict or "undecided",
                "stronger": stronger,
                "pairs": contest.pairs,
                **asdict(standing.estimate),
                "llr": standing.llr,
                "conclusion": contest.conclusion(),
            }
        )
        return
    report.print_forfeits(stored)
    out.line()
    if contest.repeats:
        repeats = count(contest.repeats, "pair")
        out.say(f"Left out {repeats} that repeated others move for move; see --opening.")
    if note := on_starvation(table.starved_games, table.games):
        out.say(note, "yellow")
    out.say(contest.conclusion(), "bold")
