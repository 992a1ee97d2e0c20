"""A tournament's results, for the terminal and as JSON."""

from collections.abc import Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from arena.cli.terminal import block, command_line, line, out, print_json
from arena.text import count
from arena.tournament.ledger import ForfeitKind, Ledger
from arena.tournament.plan import Plan
from arena.tournament.standings import Row, Standings

_CROSSTABLE_BOTS = range(3, 11)
_NARROWEST_NAME = 14


def heading(ledger: Ledger) -> Text:
    return line(f"{ledger.title}: {ledger.plan.describe()}, seed {ledger.plan.rules.seed}", "bold")


def results_json(ledger: Ledger, standings: Standings) -> dict[str, Any]:
    plan = ledger.plan
    return {
        "id": f"t{ledger.id}",
        "finished": ledger.is_finished,
        "game": plan.game,
        "settings": plan.settings,
        "seed": plan.rules.seed,
        **standings.as_json(),
        "forfeits": [kind._asdict() for kind in ledger.forfeits()],
        "skipped": [vars(skipped) for skipped in plan.skipped],
    }


def print_results(
    ledger: Ledger, as_json: bool, *, with_heading: bool = True, crosstable: bool = False
) -> None:
    standings = ledger.standings()
    if as_json:
        print_json(results_json(ledger, standings))
        return
    if with_heading:
        out.print(heading(ledger))
        print_skipped(ledger.plan, out)
    out.line()
    out.print(_standings_table(standings))
    if standings.games and (crosstable or len(standings.rows) in _CROSSTABLE_BOTS):
        out.line()
        out.print(_crosstable(standings), crop=False)
    out.line()
    if _has_ties(standings):
        out.print(line(standings.tiebreaks))
    for note in standings.notes:
        out.print(line(note))
    print_forfeits(ledger)
    _print_next_steps(ledger, standings)


def print_skipped(plan: Plan, console: Console) -> None:
    for skipped in plan.skipped:
        console.print(line(f"Skipped {skipped.path}: {skipped.reason}.", "yellow"))


def _standings_table(standings: Standings) -> Table:
    rows = standings.rows
    essential = {
        "Played": [f"{row.played}" for row in rows],
        "W-D-L": [f"{row.wins}-{row.draws}-{row.losses}" for row in rows],
        "Points": [_points(row.points) for row in rows],
        "Rating": [f"{round(row.rating)}" for row in rows],
        "95%\ninterval": [f"{round(row.rating_low)}..{round(row.rating_high)}" for row in rows],
    }
    if any(row.forfeits for row in rows):
        essential["For-\nfeits"] = [f"{sum(row.forfeits.values()) or ''}" for row in rows]
    essential["Mean\nms"] = [f"{row.mean_ms:.1f}" for row in rows]
    essential["Max\nms"] = [f"{row.slowest_ms:.0f}" for row in rows]
    for extra in _columns_where_they_fit(standings):
        if _width(essential | extra, rows) <= out.width:
            essential |= extra
    if _width(essential, rows) > out.width:
        del essential["Played"]
    return _table([row.rank for row in rows], [row.name for row in rows], essential)


def _columns_where_they_fit(standings: Standings) -> list[dict[str, list[str]]]:
    rows = standings.rows
    columns = [{"Byes": [f"{row.byes or ''}" for row in rows]}] * any(row.byes for row in rows)
    if _has_ties(standings):
        columns += [
            {title: [_points(row.tiebreaks[key]) for row in rows]}
            for key, title in standings.tiebreak_columns.items()
        ]
        columns.append({"Margin": [f"{row.margin:+}" for row in rows]})
    return columns


def _has_ties(standings: Standings) -> bool:
    """Whether the points alone fail to explain the order."""
    points = [row.points for row in standings.rows]
    return points != sorted(set(points), reverse=True)


def _width(columns: dict[str, list[str]], rows: Sequence[Row]) -> int:
    names = min(_NARROWEST_NAME, max(len(row.name) for row in rows))
    cells = (max(map(len, [*title.split("\n"), *values])) for title, values in columns.items())
    return len(str(len(rows))) + 2 + names + sum(width + 2 for width in cells)


def _crosstable(standings: Standings) -> Table:
    names = list(standings.crosstable)
    columns = {
        str(number): [
            _points(scores[opponent].points) if opponent in scores else "-"
            for scores in standings.crosstable.values()
        ]
        for number, opponent in enumerate(names, 1)
    }
    table = _table(range(1, len(names) + 1), names, columns, "Points against")
    if _width(columns, standings.rows) > out.width:
        table.width = _width(columns, standings.rows)
    return table


def _table(
    numbers: Sequence[int], names: list[str], columns: dict[str, list[str]], title: str = "Bot"
) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column(title, overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", no_wrap=True)
    for number, name, *cells in zip(numbers, names, *columns.values(), strict=True):
        table.add_row(str(number), line(name, "bold"), *cells)
    return table


def _points(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def print_forfeits(ledger: Ledger) -> None:
    for kind in ledger.forfeits():
        out.line()
        cause, _, traceback = kind.detail.partition("\n")
        out.print(line(_forfeit_sentence(kind, cause), "red"))
        if traceback:
            out.print(block(traceback, indent=2), soft_wrap=True)
        replay = command_line("replay", kind.first_game, db=ledger.store.path)
        out.print(line(f"  See it: {replay}", "dim"))


def _forfeit_sentence(kind: ForfeitKind, cause: str) -> str:
    lost = f"{kind.name} forfeited {count(kind.games, 'game')} by {kind.reason}"
    return f"{lost}: {cause}" if cause else f"{lost}."


def _print_next_steps(ledger: Ledger, standings: Standings) -> None:
    db, games = ledger.store.path, count(standings.games, "game")
    out.line()
    if ledger.is_finished:
        replay = command_line("replay", f"t{ledger.id}", db=db)
        out.print(line(f"{games}. Watch them: {replay}", "dim"))
    elif not ledger.plan.is_resumable:
        out.print(line(f"Not finished: {games} so far.", "yellow"))
    else:
        resume = command_line("resume", f"t{ledger.id}", db=db)
        out.print(line(f"Not finished: {games} so far. Play the rest: {resume}", "yellow"))
