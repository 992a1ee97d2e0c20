"""The list of tournaments, and the two pages of one: to read, and to project."""

from collections.abc import Sequence

from arena.storage.store import Store
from arena.tournament.matches import Round
from arena.web.about import About
from arena.web.front_end import render
from arena.web.pages.charts import Scale
from arena.web.queries import games as stored_games
from arena.web.queries import tournaments as stored_tournaments
from arena.web.queries.games import GameFilter

_MOST_IN_A_CROSSTABLE = 32
_MOST_STANDINGS = 300
_MOST_MATCHES = 500
_PROJECTED_STANDINGS = 32
_PROJECTED_MATCHES = 16
"""In one round of a bracket."""


def tournaments(store: Store, server: About, before: int | None) -> str:
    found = stored_tournaments.list_tournaments(store, server.scope, before)
    winners = {each.id: stored_tournaments.winners(store, each) for each in found.tournaments}
    return render("tournaments", server=server, found=found, winners=winners, before=before)


def tournament(store: Store, server: About, number: int, awaited: list[str]) -> str:
    about = stored_tournaments.summary(store, server.scope, number)
    table, versions = stored_tournaments.standings(store, about)
    rows, games = table.rows[:_MOST_STANDINGS], None
    if len(rows) == 2 and about.format == "round-robin":  # a match: its games say all the rest
        games = stored_games.list_games(store, server.scope, GameFilter(tournament=number)).games
    return render(
        "tournament",
        server=server,
        about=about,
        table=table,
        versions=versions,
        awaited=awaited,
        rows=rows,
        scale=Scale(
            end for row in rows for end in (row.rating_low, row.rating_high) if end is not None
        ),
        games=games,
        has_crosstable=len(table.rows) <= _MOST_IN_A_CROSSTABLE,
        rounds=table.rounds if about.format == "knockout" else _latest_rounds(table.rounds),
    )


def projector(store: Store, server: About, number: int, awaited: list[str]) -> str:
    about = stored_tournaments.summary(store, server.scope, number)
    table, _ = stored_tournaments.standings(store, about)
    return render(
        "projector",
        server=server,
        about=about,
        table=table,
        awaited=awaited,
        rows=table.rows[:_PROJECTED_STANDINGS],
        rounds=_rounds_that_fit(table.rounds) if about.format == "knockout" else [],
    )


def _rounds_that_fit(rounds: Sequence[Round]) -> Sequence[Round]:
    """Return the bracket of the last 32, or nothing until the first of them is known."""
    fitting = [each for each in rounds if len(each.matches) <= _PROJECTED_MATCHES]
    return fitting if any(any(match.names) for match in fitting[0].matches) else []


def _latest_rounds(rounds: Sequence[Round]) -> Sequence[Round]:
    """Return as many rounds as a page can hold, up to the one that is being played."""
    if sum(len(each.matches) for each in rounds) <= _MOST_MATCHES:
        return rounds
    begun = [each for each in rounds if any(match.played for match in each.matches)] or rounds[:1]
    return begun[-max(1, _MOST_MATCHES // len(begun[-1].matches)) :]
