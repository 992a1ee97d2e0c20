"""Lists of finished games, and one game."""

from pydantic import BaseModel

from arena.analysis import Analysis, analyze_stored, stored_analysis
from arena.records.record import GameRecord
from arena.records.store import Store
from arena.server.errors import not_found
from arena.web.replay import Replay, redacted, replay_of, why_no_analysis

PAGE = 30
ANALYSIS_SECONDS = 5.0

_COLUMNS = """
games.id, game, tournament, started_at, name0, name1, version0, version1, score0, score1, winner,
forfeit0, forfeit1,
(SELECT rated FROM hosted_seats AS s WHERE s.name = name0 AND s.id = games.id AND s.seat = 0)
"""


class GameSummary(BaseModel):
    id: int
    game: str
    tournament: int | None
    started_at: str | None
    players: tuple[str, str]
    versions: tuple[str | None, str | None]
    scores: tuple[int, int]
    winner: int | None
    reason: str
    hosted: bool
    """False for a game that was played from the command line."""
    rated: bool


class GameList(BaseModel):
    games: list[GameSummary]
    """The latest first."""
    next_before: int | None
    """The `before` that gives the next page, if there is one."""


def list_games(
    store: Store,
    bot: str | None = None,
    tournament: int | None = None,
    before: int | None = None,
    most: int = PAGE,
) -> GameList:
    source, key, conditions = "games", "games.id", []
    if tournament is not None:
        conditions += ["tournament = :tournament"] + [":bot IN (name0, name1)"] * (bot is not None)
    elif bot is not None:
        source, key = "hosted_seats JOIN games USING (id)", "hosted_seats.id"
        conditions.append("hosted_seats.name = :bot")
    if before is not None:
        conditions.append(f"{key} < :before")
    rows = store.database.query(
        f"SELECT {_COLUMNS} FROM {source} WHERE {' AND '.join(conditions) or 1}"
        f" ORDER BY {key} DESC LIMIT :most + 1",
        {"bot": bot, "tournament": tournament, "before": before, "most": most},
    )
    games = [_summary(row) for row in rows[:most]]
    return GameList(games=games, next_before=games[-1].id if len(rows) > most else None)


def summary(store: Store, game_id: int) -> GameSummary:
    rows = store.database.query(f"SELECT {_COLUMNS} FROM games WHERE id = ?", (game_id,))
    if not rows:
        raise not_found(f"There is no finished game {game_id}.")
    return _summary(rows[0])


def record_for(store: Store, game_id: int, viewer: str | None) -> GameRecord:
    """`viewer` is the entrant whose token came with the request."""
    game = summary(store, game_id)
    own = [seat for seat, name in enumerate(game.players) if game.hosted and name == viewer]
    return redacted(store.game(game_id), own)


def log_line(store: Store, game_id: int, viewer: str | None) -> str:
    return record_for(store, game_id, viewer).to_json() + "\n"


def replay(store: Store, game_id: int, viewer: str | None) -> Replay:
    return replay_of(record_for(store, game_id, viewer))


def known_analysis(store: Store, game_id: int) -> str | None:
    """As JSON. None means that it is yet to be worked out, and can be."""
    if analysis := stored_analysis(store, game_id):
        return analysis.model_dump_json()
    if reason := why_no_analysis(record_for(store, game_id, None)):
        raise not_found(reason)
    return None


def new_analysis(store: Store, game_id: int) -> Analysis:
    return analyze_stored(store, game_id, ANALYSIS_SECONDS)


def _summary(row: tuple[object, ...]) -> GameSummary:
    *_, winner, forfeit0, forfeit1, rated = row
    return GameSummary.model_validate(
        {
            **dict(zip(("id", "game", "tournament", "started_at"), row, strict=False)),
            "players": row[4:6],
            "versions": row[6:8],
            "scores": row[8:10],
            "winner": winner,
            "reason": forfeit0 or forfeit1 or "completed",
            "hosted": rated is not None,
            "rated": bool(rated),
        }
    )
