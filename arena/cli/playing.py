"""Playing a stored tournament from the command line, for `tournament`, `match` and `resume`."""

from collections.abc import Sequence

from rich.progress import Progress

from arena.cli.options import RunOptions
from arena.cli.terminal import command_line, err, progress_bar
from arena.cli.views import report
from arena.common.errors import ArenaError
from arena.common.text import count
from arena.records.record import GameRecord
from arena.tournament.plan import Plan
from arena.tournament.running import Observer, TournamentRun
from arena.tournament.starting import new_tournament
from arena.tournament.stored import StoredTournament


def play_new(plan: Plan, run: RunOptions, as_json: bool) -> None:
    with new_tournament(plan, run) as stored:
        play(stored, run, as_json)


def play(stored: StoredTournament, run: RunOptions, as_json: bool) -> None:
    """Play whatever is missing, then report."""
    err.print(report.heading(stored))
    report.print_entries(stored.plan, err)
    with stored.claimed(), progress_bar() as progress:
        running = TournamentRun(stored, Display(progress, bool(run.show_output)))
        try:
            if not stored.is_finished:
                run.on_queue(stored.plan.bots, running.check_and_run)
        except KeyboardInterrupt:
            err.say(f"Stopped. {_how_to_resume(stored, running)}")
            raise
        except ArenaError as error:
            raise ArenaError(f"{error} {_how_to_resume(stored, running)}") from error
    report.print_results(stored, as_json, with_heading=False)


def _how_to_resume(stored: StoredTournament, running: TournamentRun) -> str:
    command = command_line("resume", f"t{stored.id}", db=stored.store.location)
    return f"{count(running.finished, 'game')} saved; play the rest with: {command}"


class Display(Observer):
    """Shows a tournament's progress in the terminal."""

    def __init__(self, progress: Progress, show_output: bool) -> None:
        self.progress = progress
        self.task = progress.add_task("Loading bots", total=None)
        self.games = 0
        """How many it has seen saved."""
        self._show_output = show_output

    def on_load_failure(self, name: str, cause: str) -> None:
        summary = cause.partition("\n")[0]
        err.say(f"{name} does not load, and forfeits its games: {summary}", "red")

    def on_progress(self, finished: int, planned: int) -> None:
        self.progress.update(self.task, description="Playing", completed=finished, total=planned)

    def on_saved(self, records: Sequence[GameRecord]) -> None:
        self.games += len(records)
        if self._show_output:
            print_output(records)

    def say_stopped(self) -> None:
        saved = count(self.games, "game")
        err.say(f"Stopped, with {saved} saved. The same command plays the rest.")


def print_output(records: Sequence[GameRecord], noun: str = "Game") -> None:
    for record in records:
        for player in record.players:
            if player.output:
                err.say(f"{noun} {record.id}: {player.name} printed", "bold")
                text = "".join(printed.text for printed in player.output)
                err.say_block(text, indent=2)
