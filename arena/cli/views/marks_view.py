"""A class's marks in the terminal, and how far the marking has got."""

from typing import Any

from rich.progress import Progress

from arena.cli.playing import Display
from arena.cli.terminal import err, line, new_table, out
from arena.common.spreadsheets import number_text
from arena.common.text import count
from arena.marking.grading import GradingObserver

_BESIDE = {"late": "Late", "adjustment": "Adjusted"}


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


def print_marks(marks: dict[str, Any]) -> None:
    """Print a marking, given as its JSON."""
    teams = marks["teams"]
    _print_table(teams, list(marks["points"]))
    if doubtful := sum(len(team["luck"]) for team in teams):
        out.say(f"? Luck could have tipped {count(doubtful, 'mark')}. More games would tell.")
    for team in teams:
        if team["problem"]:
            out.say(f"{team['name']}: {team['problem']}", "yellow", soft_wrap=True)
        for member in (each for each in team["members"] if each["total"] != team["total"]):
            who, total = member["name"] or member["id"], number_text(member["total"])
            out.say(f"{team['name']}: {who} has a total of their own, {total}.", soft_wrap=True)
    out.say(f"This is marking {marks['marking']}{', a trial' * marks['trial']}.", "bold")
    if marks["previous"]:
        differs = "It differs from" if marks["changes"] else "No mark differs from"
        _print_changes(f"{differs} marking {marks['previous']}.", marks["changes"])
    if marks.get("out_of_date"):
        _print_changes("It is out of date.", marks["out_of_date"])


def _print_table(teams: list[dict[str, Any]], titles: list[str]) -> None:
    kinds = {each["kind"] for team in teams for each in team["lines"]}
    beside = {kind: heading for kind, heading in _BESIDE.items() if kind in kinds}
    table = new_table()
    table.add_column("Team", overflow="fold")
    table.add_column("Version", no_wrap=True)
    for title in (*titles, *beside.values(), "Total"):
        table.add_column(line(title), justify="right", overflow="fold")
    for team in teams:
        points = ["? " * (it in team["luck"]) + number_text(team["marks"][it]) for it in titles]
        for kind in beside:
            own = (each["points"] for each in team["lines"] if each["kind"] == kind)
            points.append(number_text(sum(own)))
        name, version = line(team["name"], "bold"), line(team["version"] or "")
        table.add_row(name, version, *points, line(number_text(team["total"]), "bold"))
    out.print(table)
    out.line()


def _print_changes(heading: str, changes: list[dict[str, Any]]) -> None:
    out.say(heading)
    for each in changes:
        out.say(f"  {': '.join(filter(None, (each['team'], each['text'])))}", soft_wrap=True)
