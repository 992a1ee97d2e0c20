"""Standings as the text of a CSV or Markdown file, in which a bot's name is only ever text."""

import re
from collections.abc import Mapping, Sequence

from arena.common.spreadsheets import csv_text, number_text
from arena.common.text import count, one_line
from arena.tournament.standings import Row, Standings

Cell = str | float

# Markup, and what GitHub turns into a link, an emoji or mathematics.
_MARKDOWN_ACTIVE = re.compile(r"[\\`*_\[\]|~#$@]|:(?=\S)|(?<=www)\.", re.IGNORECASE)
_HTML_ACTIVE = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def to_csv(
    standings: Standings,
    more: Mapping[str, Mapping[str, str]] | None = None,
    unranked: Sequence[Mapping[str, str]] = (),
) -> str:
    """Return the table as CSV: a heading, then one line a bot.

    `more` has columns by bot. `unranked` has further lines, blank in the columns that they lack.
    """
    records = [{**flat_row(row), **(more[row.name] if more else {})} for row in standings.rows]
    if standings.stopped or any(row.banned for row in standings.rows):
        for record, row in zip(records, standings.rows, strict=True):
            record["status"] = "Banned" if row.banned else "Stopped" if standings.stopped else ""
    columns = list(records[0])
    return csv_text([columns, *(map(record.get, columns) for record in (*records, *unranked))])


def to_markdown(standings: Standings, title: str, remarks: Sequence[str] = ()) -> str:
    """Return the table, its notes and the crosstable as Markdown."""
    games = count(standings.games, "game")
    blocks = [
        f"# {_markdown_text(title)}",
        f"{'Stopped after ' * standings.stopped}{games}. {standings.tiebreaks}",
        _standings_table(standings),
        "\n".join(f"- {_markdown_note(note)}" for note in (*standings.notes, *remarks)),
        "## Crosstable",
        "Each row's points against the bot in each column, out of the games that they played.",
        _crosstable(standings),
    ]
    return "\n\n".join(blocks) + "\n"


def flat_row(row: Row) -> dict[str, Cell | None]:
    """Return a bot's line of the standings, with one number or text in each column."""
    return {
        "rank": row.rank,
        "name": row.name,
        "played": row.played,
        "wins": row.wins,
        "draws": row.draws,
        "losses": row.losses,
        "points": row.points,
        "byes": row.byes,
        **row.tiebreaks,
        "margin": row.margin,
        "rating": row.rating,
        "rating_low": row.rating_low,
        "rating_high": row.rating_high,
        "forfeits": sum(row.forfeits.values()),
        "forfeit_reasons": _forfeits(row),
        "mean_ms": row.mean_ms,
        "slowest_ms": row.slowest_ms,
    }


def titled_columns(standings: Standings) -> dict[str, Sequence[Cell]]:
    """Return the standings for a person to read: each column under its heading."""
    rows = standings.rows
    return {
        "Rank": [row.rank for row in rows],
        "Bot": [row.name for row in rows],
        "Played": [row.played for row in rows],
        "Wins": [row.wins for row in rows],
        "Draws": [row.draws for row in rows],
        "Losses": [row.losses for row in rows],
        **({"Byes": [row.byes for row in rows]} if any(row.byes for row in rows) else {}),
        "Points": [row.points for row in rows],
        **{
            heading: [row.tiebreaks[key] for row in rows]
            for key, heading in standings.tiebreak_columns.items()
        },
        "Margin": [row.margin for row in rows],
        "Rating": [row.rating_texts(" to ")[0] for row in rows],
        "95% interval": [row.rating_texts(" to ")[1] for row in rows],
        "Forfeits": [_forfeits(row) or 0 for row in rows],
        "Mean ms": [round(row.mean_ms, 1) for row in rows],
        "Slowest ms": [round(row.slowest_ms, 1) for row in rows],
    }


def _standings_table(standings: Standings) -> str:
    columns = titled_columns(standings)
    return _markdown_table(list(columns), list(zip(*columns.values(), strict=True)))


def _crosstable(standings: Standings) -> str:
    names = list(standings.crosstable)
    lines: list[list[Cell]] = []
    for number, (name, scores) in enumerate(standings.crosstable.items(), start=1):
        cells = {
            other: f"{number_text(each.points)}/{each.played}" for other, each in scores.items()
        }
        lines.append([number, name, *(cells.get(other, "") for other in names)])
    return _markdown_table(["No.", "Bot", *map(str, range(1, len(names) + 1))], lines)


def _markdown_table(headings: list[str], lines: Sequence[Sequence[Cell]]) -> str:
    alignment = [":--" if heading == "Bot" else "--:" for heading in headings]
    body = [
        [_markdown_text(cell) if isinstance(cell, str) else number_text(cell) for cell in line]
        for line in lines
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in [headings, alignment, *body])


def _forfeits(row: Row) -> str:
    return ", ".join(f"{times} {reason}" for reason, times in row.forfeits.items())


def _markdown_text(text: str) -> str:
    return _MARKDOWN_ACTIVE.sub(r"\\\g<0>", one_line(text)).translate(_HTML_ACTIVE)


def _markdown_note(note: str) -> str:
    """A note may start with a name, which must not open a list of its own."""
    return re.sub(r"^([0-9]*)([-+.)])", r"\1\\\2", _markdown_text(note).lstrip())
