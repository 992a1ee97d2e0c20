"""`arena compare`."""

from dataclasses import asdict
from typing import Annotated

from rich.progress import Progress

from arena.authoring.comparison import CompareOptions, ComparisonObserver, ComparisonTest
from arena.cli import playing
from arena.cli.options import Json, argument, with_groups
from arena.cli.terminal import err, out, print_json, progress_bar
from arena.cli.views import report
from arena.tournament.running import TournamentRun
from arena.tournament.starting import new_tournament
from arena.tournament.stored import StoredTournament


@with_groups
def command(
    new: Annotated[str, argument("NEW", "The bot with your change.")],
    old: Annotated[
        str | None, argument("OLD", "The bot to measure it against. Default: its previous version.")
    ] = None,
    *,
    options: CompareOptions,
    as_json: Json = False,
) -> None:
    """Play two bots until it is clear which is stronger."""
    plan = options.plan(new, old)
    contest = options.test_of(plan)
    with new_tournament(plan, options) as stored:
        err.print(report.heading(stored))
        with stored.claimed(), progress_bar(counts=False) as progress:
            watcher = _Watcher(progress, bool(options.show_output), contest)
            running = TournamentRun(stored, watcher)
            try:
                options.on_queue(stored.plan.bots, running.check_and_run)
            except KeyboardInterrupt:
                err.say(f"Stopped. {contest.conclusion()}")
                raise
        _report(stored, contest, as_json)


class _Watcher(ComparisonObserver, playing.Display):
    def __init__(self, progress: Progress, show_output: bool, contest: ComparisonTest) -> None:
        super().__init__(progress, show_output)
        self.contest = contest

    def on_progress(self, finished: int, planned: int) -> None:
        done = max(self.contest.standing.progress, finished / planned)
        text = self.contest.so_far(finished)
        self.progress.update(self.task, description=text, completed=done, total=1.0)


def _report(stored: StoredTournament, contest: ComparisonTest, as_json: bool) -> None:
    standing, table = contest.standing, stored.standings()
    if as_json:
        print_json(
            {
                **report.results_json(stored, table),
                "verdict": standing.verdict or "undecided",
                "stronger": contest.stronger,
                "pairs": contest.pairs,
                **asdict(standing.estimate),
                "llr": standing.llr,
                "conclusion": contest.conclusion(),
            }
        )
        return
    report.print_usage(stored)
    report.print_forfeits(stored)
    out.line()
    for remark in contest.remarks(table):
        out.say(remark, "yellow")
    out.say(contest.conclusion(), "bold")
