"""Pages, from the store to their HTML. Those of games and tournaments have modules of their own."""

from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus

from arena.common.errors import ArenaError
from arena.competition.ladder.ratings import PROVISIONAL_GAMES
from arena.competition.people.roster import MAX_ROSTER_BYTES
from arena.games import find_game
from arena.packages.source import house_file
from arena.server import limits
from arena.server.hosted.competition import Listing
from arena.storage.store import Store
from arena.tournament import formats
from arena.web.about import About
from arena.web.front_end import environment, render
from arena.web.pages.charts import Scale, stretches
from arena.web.queries import bots
from arena.web.queries import games as stored_games
from arena.web.queries import tournaments as stored_tournaments
from arena.web.queries.games import GameFilter
from arena.web.replay import step_of

ROWS = 100
_RECENT_GAMES = 8
_WARM_TOURNAMENTS = 3


def warm_up(store: Store) -> None:
    """Do now what would make the first visitor wait."""
    for name in environment().list_templates():
        environment().get_template(name)
    with suppress(ArenaError):
        for each in stored_tournaments.list_tournaments(
            store, None, most=_WARM_TOURNAMENTS
        ).tournaments:
            stored_tournaments.standings(store, each)


def home(
    store: Store,
    server: About,
    listings: Sequence[Listing],
    running: dict[int, list[str]],
    page: int,
) -> str:
    """Render the ladder's page. `running` has the tournaments that are on, and whom each awaits."""
    final = store.tournaments.final(server.id)
    shown = {**({final: []} if final else {}), **running}
    everyone = bots.ladder(store, listings).standings
    rows = everyone[(page - 1) * ROWS : page * ROWS]
    return render(
        "home",
        server=server,
        rows=rows,
        scale=Scale(bound for row in rows for bound in (row.low, row.high)),
        page=page,
        has_more=len(everyone) > page * ROWS,
        provisional_games=PROVISIONAL_GAMES,
        recent=stored_games.list_games(store, server.scope, GameFilter(), _RECENT_GAMES).games,
        tournaments=[
            (stored_tournaments.summary(store, server.scope, number), awaited)
            for number, awaited in shown.items()
        ],
    )


def competitions(_: Store, server: About, hosted: list[tuple[About, int]]) -> str:
    """Render the list of competitions. Each is given with its number of teams."""
    return render("competitions", server=server, hosted=hosted)


def bot(store: Store, server: About, query: bots.BotQuery) -> str:
    found = bots.bot(store, query)
    scale = Scale(bound for point in found.history for bound in (point.low, point.high))
    return render(
        "bot",
        server=server,
        bot=found,
        scale=scale,
        stretches=stretches(found.history, scale) if found.history else [],
        recent=stored_games.list_games(
            store, server.scope, GameFilter(query.name), 2 * _RECENT_GAMES
        ),
    )


def play(_: Store, server: About) -> str:
    game = find_game(server.game)
    usual = game.check_settings(server.settings)
    boards = [
        (game.describe(board), board, vars(step_of(game.new_state(board, 0))))
        for board in game.browser_boards(usual)
    ]
    return render("play", server=server, game=game, usual=usual, boards=boards)


def editor(_: Store, server: About) -> str:
    starter = house_file(find_game(server.game).starter).read_text(encoding="utf-8")
    return render("editor", server=server, starter=starter, max_bytes=limits.MAX_DRAFT_BYTES)


def team(_: Store, server: About) -> str:
    return render("team", server=server, max_games=limits.MAX_PRACTICE_GAMES)


def marks(_: Store, server: About) -> str:
    return render("marks", server=server)


def admin(_: Store, server: About) -> str:
    has_boxes = any(option.name == "boxes" for option in find_game(server.game).options)
    return render(
        "admin",
        server=server,
        formats=formats.FORMATS,
        has_boxes=has_boxes,
        max_roster_bytes=MAX_ROSTER_BYTES,
    )


def problem(_: Store, server: About, status: HTTPStatus, message: str) -> str:
    return render("problem", server=server, status=status, message=message)
