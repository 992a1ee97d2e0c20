"""A league's table and a restored version, for the terminal and as JSON."""

from datetime import datetime

from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from arena.authoring.league.league import League
from arena.authoring.league.restoring import Restored
from arena.authoring.league.table import Row, better_than_present, notes_on, rows_of
from arena.cli.playing import Display
from arena.cli.terminal import command_line, line, new_table, out, print_json
from arena.common.locations import StoreLocation
from arena.common.text import count, shorten
from arena.packages.parameters import format_params
from arena.packages.submissions import as_typed
from arena.tournament.history import path_of


class LeagueDisplay(Display):
    """Shows how far a league's order is from being settled."""

    def __init__(self, progress: Progress, show_output: bool, league: League) -> None:
        super().__init__(progress, show_output)
        self._league = league
        self._unsure = 0

    def on_stage(self, first_game: int) -> None:
        self._unsure = len(self._league.unsure())

    def on_progress(self, finished: int, planned: int) -> None:
        text = f"{count(self.games, 'game')}, {count(self._unsure, 'place')} unsettled"
        self.progress.update(self.task, description=text)


def heading(league: League) -> Text:
    plan, versions = league.plan, count(len(league.members), "version")
    return line(f"League of {versions}: {plan.describe()}, seed {plan.rules.seed}", "bold")


def print_league(league: League, db: StoreLocation, as_json: bool) -> None:
    plan, rows = league.plan, rows_of(league)
    if as_json:
        print_json(
            {
                "game": plan.game,
                "settings": plan.settings,
                "boards": plan.all_boards,
                "seed": plan.rules.seed,
                "games": league.results.games,
                "new_games": league.played,
                "left_out": league.results.unlike + league.results.unable,
                "rounds": [f"t{number}" for number in league.rounds],
                "settled": not league.unsure(),
                "standings": [row.as_json() for row in rows],
                "notes": notes_on(league, rows),
            }
        )
        return
    out.print("", _table(rows), "", sep="\n")
    out.say(f"Rated from {count(league.results.games, 'game')}, {league.played:,} of them new.")
    for note in notes_on(league, rows):
        out.say(note)
    for best, now in better_than_present(league, rows):
        out.say(f"{best.name} is stronger than the present {now.name}.", "bold")
        if not (best.member.fault or best.member.bot.handed_in):
            path = as_typed(path_of(now.member.bot))
            command = command_line("league", path, "--restore", best.version, db=db)
            out.say(f"Go back to it: {command}", "dim", soft_wrap=True)


def print_restored(restored: Restored, db: StoreLocation, as_json: bool) -> None:
    bot, files = restored.bot, {"written": restored.written, "removed": restored.removed}
    if as_json:
        paths = {key: list(map(str, each)) for key, each in files.items()}
        print_json({"version": bot.version, "params": bot.params, "kept": restored.kept, **paths})
        return
    if not any(files.values()):
        out.say(f"The files are those of {bot.name} already.")
    else:
        out.say(f"Restored {bot.name}.", "bold")
    for verb, own in (("Wrote", restored.written), ("Removed", restored.removed)):
        if own:
            out.say(f"{verb} {shorten(', '.join(map(as_typed, own)), 500)}.")
    if bot.params:
        out.say(f"That version plays with {format_params(bot.params)}.")
    if restored.kept and any(files.values()):
        undo = command_line("league", as_typed(path_of(bot)), "--restore", restored.kept, db=db)
        out.say(f"What you had is kept as {restored.kept}. Undo: {undo}", soft_wrap=True)


def _table(rows: list[Row]) -> Table:
    table = new_table(collapse_padding=True)
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Version", overflow="fold")
    for title in ("W-D-L", "Rating", "95%\ninterval", "Since"):
        table.add_column(title, justify="right", no_wrap=True)
    for row in rows:
        member, score, rating = row.member, row.score, row.rating
        remarks = ["present"] * member.is_present
        remarks += [format_params(member.bot.params)] * bool(member.bot.params and member.bot.top)
        remarks += [count(score.forfeits, "forfeit")] * bool(score.forfeits)
        name = line(row.name, "bold" if row.is_member else "")
        table.add_row(
            str(row.rank or ""),
            name + line(f" ({', '.join(remarks)})" if remarks else "", "not bold"),
            f"{score.wins}-{score.draws}-{score.losses}",
            str(round(rating.elo)) if rating else "-",
            f"{round(rating.low)}..{round(rating.high)}" if rating else "-",
            f"{datetime.fromisoformat(member.since).astimezone():%d %b %H:%M}"
            if member.since
            else "",
            style=None if row.is_member else "dim",
        )
    return table
