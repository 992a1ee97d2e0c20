"""The list of games, and the page of one."""

from typing import Literal, NamedTuple
from urllib.parse import urlencode

from arena.common.text import nearest
from arena.competition.people.teams import GUEST, team_of
from arena.protocol.refusal import not_found
from arena.referee.player import GameSpec
from arena.storage.store import Store
from arena.tournament.stored import scheduled_game
from arena.web.about import About
from arena.web.front_end import render
from arena.web.queries import games as stored_games
from arena.web.queries import tournaments as stored_tournaments
from arena.web.queries.games import GameFilter, GameList

_PUBLISHED_PAGE = 2000
"""Files cannot be filtered, so a bot's games in a tournament are on one page, by opponent."""


class _Game(NamedTuple):
    """What a game's page says above the board."""

    state: Literal["live", "finished", "waiting", "voided"]
    game: str
    names: tuple[str, ...]
    versions: tuple[str | None, ...]
    tournament: int | None
    rated: bool = False
    hosted: bool = True


def games(
    store: Store, server: About, wanted: GameFilter, names: list[str], playing: list[GameSpec]
) -> str:
    """Render the list of games. `names` are suggested in its filters."""
    about = None
    if wanted.tournament is not None:
        about = stored_tournaments.summary(store, server.scope, wanted.tournament)
        names = stored_games.names_in(store, wanted.tournament)
    wanted = stored_games.spelled_as_entered(store, wanted)
    is_by_opponent = server.is_published and bool(about and wanted.bot)
    found = GameList(games=[], next_before=None)
    if not wanted.problem:
        most = _PUBLISHED_PAGE if is_by_opponent else stored_games.PAGE
        found = stored_games.list_games(store, server.scope, wanted, most)

    def address(**changes: object) -> str:
        fields = wanted._asdict() | {"tournament": about and about.id, "before": None} | changes
        query = urlencode({key: value for key, value in fields.items() if value})
        return f"{server.base}/games{'?' * bool(query)}{query}"

    asked = {key: getattr(wanted, key) for key in ("bot", "opponent") if not found.games}
    unknown = {key: name for key, name in asked.items() if name and name not in names}
    return render(
        "games",
        server=server,
        wanted=wanted,
        about=about,
        found=found,
        playing=playing,
        names=sorted(names, key=str.casefold),
        unknown=[(key, name, nearest(name, names)) for key, name in unknown.items()],
        address=address,
        is_by_opponent=is_by_opponent,
    )


def game(store: Store, server: About, game_id: int, live: tuple[GameSpec, bool] | None) -> str:
    found = _in_play(*live) if live else _stored(store, server, game_id)
    has_pages = found.hosted and found.game == server.game
    about = None
    if found.tournament:
        about = stored_tournaments.summary(store, server.scope, found.tournament)
    return render(
        "game",
        server=server,
        id=game_id,
        game=found,
        about=about,
        pages=[team_of(name) if has_pages and name != GUEST else "" for name in found.names],
        uploads=[
            has_pages and _is_upload(store, server, name, version)
            for name, version in zip(found.names, found.versions, strict=True)
        ],
    )


def _in_play(spec: GameSpec, rated: bool) -> _Game:
    names, versions = zip(*((each.name, each.version) for each in spec.players), strict=True)
    return _Game("live", spec.game, names, versions, spec.tournament, rated)


def _stored(store: Store, server: About, game_id: int) -> _Game:
    """Describe a game that is not in play. A tournament's has its id before it is played."""
    if store.games.summary(game_id):
        it = stored_games.summary(store, server.scope, game_id)
        return _Game(
            "finished", it.game, it.players, it.versions, it.tournament, it.rated, it.hosted
        )
    if not (scheduled := scheduled_game(store, game_id)):
        raise not_found(f"There is no game {game_id}. If it was in play, it has been voided.")
    number, names = scheduled
    about = stored_tournaments.summary(store, server.scope, number)
    state: Literal["voided", "waiting"] = "voided" if about.finished else "waiting"
    return _Game(state, about.game, names, (None, None), number, hosted=about.hosted)


def _is_upload(store: Store, server: About, name: str, version: str | None) -> bool:
    uploads = store.entries.uploads(server.id, team=team_of(name), status="passed")
    return any(row.version == version for row in uploads)
