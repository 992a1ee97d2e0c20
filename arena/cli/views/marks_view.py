"""A class's marks in the terminal, and how far the marking has got."""

from collections.abc import Sequence

from rich.progress import Progress

from arena.cli.playing import Display
from arena.cli.terminal import err, line, new_table, out
from arena.common.spreadsheets import number_text
from arena.common.text import count
from arena.marking.grading import GradingObserver, TeamMarks


class GradingDisplay(Display, GradingObserver):
    """A bar that counts the teams, and then the games of a final."""

    def __init__(self, progress: Progress, show_output: bool, teams: int) -> None:
        super().__init__(progress, show_output)
        self._teams_left = teams
        progress.update(self.task, description="Marking teams", total=teams)

    def on_making_puzzles(self) -> None:
        err.say("Making fresh puzzles. The store keeps them for the next time.")

    def on_team_done(self) -> None:
        self._teams_left -= 1
        self.progress.advance(self.task)

    def on_progress(self, finished: int, planned: int) -> None:
        if not self._teams_left:
            self.progress.update(self.task, description="Final", completed=finished, total=planned)


def print_marks(teams: Sequence[TeamMarks], titles: Sequence[str]) -> None:
    table = new_table()
    table.add_column("Team", overflow="fold")
    table.add_column("Version", no_wrap=True)
    for title in (*titles, "Total"):
        table.add_column(line(title), justify="right", overflow="fold")
    for team in teams:
        points = [("? " if a.luck else "") + number_text(a.points) for a in team.awards.values()]
        name, version = line(team.entrant.name, "bold"), line(team.version or "")
        table.add_row(name, version, *points, line(number_text(team.total), "bold"))
    out.print(table)
    out.line()
    if doubtful := sum(len(team.luck) for team in teams):
        out.say(f"? Luck could have tipped {count(doubtful, 'mark')}. More games would tell.")
    for team in teams:
        if team.problem:
            out.say(f"{team.entrant.name}: {team.problem}", "yellow", soft_wrap=True)
