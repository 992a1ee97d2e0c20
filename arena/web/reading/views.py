"""Each page, from the store to its HTML."""

from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus

from arena.competition.ratings import PROVISIONAL_GAMES
from arena.competition.teams import GUEST
from arena.errors import ArenaError
from arena.games import DEFAULT_GAME, find_game
from arena.referee.player import GameSpec
from arena.runner.source import house_file
from arena.storage.store import Store
from arena.tournament import formats
from arena.tournament.matches import Round
from arena.web.about import About
from arena.web.charts import Scale, stretches
from arena.web.reading import bots
from arena.web.reading import games as stored_games
from arena.web.reading import tournaments as stored_tournaments
from arena.web.templating import environment, render

ROWS = 100
_RECENT_GAMES = 8
_MOST_IN_A_CROSSTABLE = 32
_MOST_STANDINGS = 300
_MOST_MATCHES = 500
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
    store: Store, server: About, listings: Sequence[bots.Listing], running: list[int], page: int
) -> str:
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
        recent=stored_games.list_games(store, server.scope, most=_RECENT_GAMES).games,
        running=[stored_tournaments.summary(store, server.scope, number) for number in running],
    )


def games(
    store: Store, server: About, bot: str | None, tournament: int | None, before: int | None
) -> str:
    found = stored_games.list_games(store, server.scope, bot, tournament, before)
    return render("games", server=server, found=found, bot=bot, tournament=tournament)


def game(store: Store, server: About, game_id: int, live: tuple[GameSpec, bool] | None) -> str:
    if live:
        spec, rated = live
        name, names, tournament = spec.game, [p.name for p in spec.players], spec.tournament
        hosted = True
    else:
        found = stored_games.summary(store, server.scope, game_id)
        name, names, tournament = found.game, list(found.players), found.tournament
        hosted, rated = found.hosted, found.rated
    return render(
        "game",
        server=server,
        id=game_id,
        is_live=bool(live),
        names=names,
        tournament=tournament,
        rated=rated,
        linked=[each for each in names if hosted and name == server.game and each != GUEST],
    )


def tournaments(store: Store, server: About, before: int | None) -> str:
    return render(
        "tournaments",
        server=server,
        found=stored_tournaments.list_tournaments(store, server.scope, before),
    )


def tournament(store: Store, server: About, number: int, awaited: list[str]) -> str:
    about = stored_tournaments.summary(store, server.scope, number)
    table, versions = stored_tournaments.standings(store, about)
    rows = table.rows[:_MOST_STANDINGS]
    return render(
        "tournament",
        server=server,
        about=about,
        number=number,
        table=table,
        versions=versions,
        awaited=awaited,
        rows=rows,
        scale=Scale(
            end for row in rows for end in (row.rating_low, row.rating_high) if end is not None
        ),
        has_crosstable=len(table.rows) <= _MOST_IN_A_CROSSTABLE,
        rounds=_latest_rounds(table.rounds),
    )


def bot(store: Store, server: About, query: bots.BotQuery) -> str:
    found = bots.bot(store, query)
    scale = Scale(bound for point in found.history for bound in (point.low, point.high))
    return render(
        "bot",
        server=server,
        bot=found,
        scale=scale,
        stretches=stretches(found.history, scale) if found.history else [],
        recent=stored_games.list_games(store, server.scope, query.name, most=2 * _RECENT_GAMES),
    )


def play(_: Store, server: About) -> str:
    game = find_game(server.game)
    usual = game.check_settings(server.settings)
    if not game.browser_boards(usual):
        game = find_game(DEFAULT_GAME)
        usual = game.check_settings({})
    return render("play", server=server, game=game, usual=usual)


def editor(_: Store, server: About) -> str:
    starter = house_file(find_game(server.game).starter).read_text(encoding="utf-8")
    return render("editor", server=server, starter=starter)


def team(_: Store, server: About) -> str:
    return render("team", server=server)


def admin(_: Store, server: About) -> str:
    return render("admin", server=server, formats=formats.FORMATS)


def problem(_: Store, server: About, status: HTTPStatus, message: str) -> str:
    return render("problem", server=server, status=status, message=message)


def _latest_rounds(rounds: Sequence[Round]) -> Sequence[Round]:
    """As many as a page can hold, up to the one that is being played."""
    if sum(len(each.matches) for each in rounds) <= _MOST_MATCHES:
        return rounds
    begun = [each for each in rounds if any(match.played for match in each.matches)] or rounds[:1]
    return begun[-max(1, _MOST_MATCHES // len(begun[-1].matches)) :]
