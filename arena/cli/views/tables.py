"""Standings, crosstable and bracket, fitted to the terminal's width."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from arena.cli.terminal import line, out
from arena.tournament.matches import Match
from arena.tournament.standings import Row, Standings

_NARROWEST_NAME = 14


def standings_table(standings: Standings) -> Table:
    rows = standings.rows
    byes = [f"{row.byes or ''}" for row in rows]
    essential = {
        "Played": [f"{row.played}" for row in rows],
        "W-D-L": [f"{row.wins}-{row.draws}-{row.losses}" for row in rows],
        **({"Byes": byes} if any(byes) else {}),
        "Points": [_points(row.points) for row in rows],
        "Rating": [row.rating_texts("..")[0] for row in rows],
        "95%\ninterval": [row.rating_texts("..")[1] for row in rows],
    }
    if any(row.forfeits for row in rows):
        essential["For-\nfeits"] = [f"{sum(row.forfeits.values()) or ''}" for row in rows]
    essential["Mean\nms"] = [f"{row.mean_ms:.1f}" for row in rows]
    essential["Max\nms"] = [f"{row.slowest_ms:.0f}" for row in rows]
    for extra in _tiebreak_columns(standings):
        if _width(essential | extra, rows) <= out.width:
            essential |= extra
    if _width(essential, rows) > out.width:
        del essential["Played"]
    return _table([row.rank for row in rows], [row.name for row in rows], essential)


def _tiebreak_columns(standings: Standings) -> Iterator[dict[str, list[str]]]:
    rows = standings.rows
    if has_ties(standings):
        for key, title in standings.tiebreak_columns.items():
            yield {title: [_points(row.tiebreaks[key]) for row in rows]}
        yield {"Margin": [f"{row.margin:+}" for row in rows]}


def has_ties(standings: Standings) -> bool:
    """Whether the points alone fail to explain the order."""
    points = [row.points for row in standings.rows]
    return points != sorted(set(points), reverse=True)


def _width(columns: dict[str, list[str]], rows: Sequence[Row]) -> int:
    names = min(_NARROWEST_NAME, max(len(row.name) for row in rows))
    cells = (max(map(len, [*title.split("\n"), *values])) for title, values in columns.items())
    return len(str(len(rows))) + 2 + names + sum(width + 2 for width in cells)


def crosstable(standings: Standings) -> Table:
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


def bracket(standings: Standings) -> Iterator[Text]:
    for each in standings.rounds:
        if matches := [match for match in each.matches if None not in match.names]:
            yield line(each.title, "bold")
            yield from (line(f"  {_match_in_words(match)}") for match in matches)


def _match_in_words(match: Match) -> str:
    order = -1 if match.through == match.names[1] else 1
    first, second = match.names[::order]
    score = "-".join(map(_points, match.points[::order]))
    if match.decided_by == "ban":
        return f"{first} goes through: {second} was banned"
    if match.through is None:
        return f"{first} against {second}: {score} so far"
    manner = {"extra games": " after extra games", "margin": " on margin", "lot": " by lot"}
    return f"{first} beat {second} {score}{manner.get(match.decided_by or '', '')}"
