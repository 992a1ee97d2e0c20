"""From release 1's entrants and uploads to competitions, teams, packages, versions and seats.

Release 1 had only SQLite, so this is SQLite's SQL. It imports nothing of the arena, which changes.
"""

import hashlib
import zlib
from collections.abc import Sequence
from typing import Any

import orjson
from alembic import op

revision = "2"
down_revision = None

_TABLES = """
CREATE TABLE written_by (release TEXT NOT NULL);
CREATE TABLE competitions (
    id INTEGER NOT NULL PRIMARY KEY, name TEXT NOT NULL UNIQUE, settings TEXT NOT NULL,
    file TEXT, position INTEGER
);
ALTER TABLE tournaments ADD COLUMN competition INTEGER REFERENCES competitions (id);
ALTER TABLE tournaments ADD COLUMN role TEXT;
ALTER TABLE tournaments ADD COLUMN paused BOOLEAN DEFAULT 0 NOT NULL;
CREATE TABLE ladders (
    id INTEGER NOT NULL PRIMARY KEY,
    competition INTEGER NOT NULL REFERENCES competitions (id),
    settings TEXT NOT NULL,
    UNIQUE (competition, settings)
);
CREATE TABLE teams (
    name TEXT NOT NULL PRIMARY KEY,
    token_hash TEXT NOT NULL, registered_at TEXT NOT NULL, banned BOOLEAN NOT NULL,
    invitation_hash TEXT
);
CREATE UNIQUE INDEX teams_by_name ON teams (lower(name));
CREATE TABLE rosters (
    competition INTEGER NOT NULL REFERENCES competitions (id),
    team TEXT NOT NULL REFERENCES teams (name),
    listed_as TEXT NOT NULL, label TEXT NOT NULL, members TEXT NOT NULL,
    PRIMARY KEY (competition, team)
);
CREATE TABLE packages (
    hash TEXT NOT NULL PRIMARY KEY, file TEXT NOT NULL, size INTEGER NOT NULL, content BLOB NOT NULL
);
CREATE TABLE versions (
    id INTEGER NOT NULL PRIMARY KEY,
    competition INTEGER NOT NULL REFERENCES competitions (id),
    team TEXT NOT NULL REFERENCES teams (name),
    version TEXT NOT NULL, entered_at TEXT NOT NULL,
    package TEXT REFERENCES packages (hash),
    status TEXT, problem TEXT, attempts INTEGER DEFAULT '0' NOT NULL
);
CREATE INDEX versions_by_team ON versions (competition, team, version);
CREATE TABLE entries (
    competition INTEGER NOT NULL REFERENCES competitions (id),
    team TEXT NOT NULL REFERENCES teams (name),
    version TEXT, upload TEXT, settled INTEGER DEFAULT '0' NOT NULL, deadline TEXT,
    PRIMARY KEY (competition, team)
);
CREATE TABLE drafts (
    competition INTEGER NOT NULL REFERENCES competitions (id),
    team TEXT NOT NULL REFERENCES teams (name),
    saved_at TEXT NOT NULL, source BLOB NOT NULL,
    PRIMARY KEY (competition, team)
);
CREATE TABLE markings (
    competition INTEGER NOT NULL PRIMARY KEY REFERENCES competitions (id), marks TEXT NOT NULL
);
CREATE TABLE seats (
    name TEXT NOT NULL, game INTEGER NOT NULL REFERENCES games (id), seat INTEGER NOT NULL,
    version TEXT NOT NULL,
    competition INTEGER REFERENCES competitions (id),
    ladder INTEGER REFERENCES ladders (id),
    PRIMARY KEY (name, game, seat)
) WITHOUT ROWID;
CREATE TABLE standings (
    ladder INTEGER NOT NULL REFERENCES ladders (id), name TEXT NOT NULL, version TEXT NOT NULL,
    wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,
    rated_after INTEGER NOT NULL, counted INTEGER NOT NULL, last_game INTEGER NOT NULL,
    rating DOUBLE, estimate DOUBLE, low DOUBLE, high DOUBLE,
    PRIMARY KEY (ladder, name, version)
);
CREATE INDEX stale_standings ON standings (ladder) WHERE rated_after < wins + draws + losses;
CREATE TABLE rating_points (
    id INTEGER NOT NULL PRIMARY KEY,
    ladder INTEGER NOT NULL REFERENCES ladders (id),
    name TEXT NOT NULL, version TEXT NOT NULL, at TEXT NOT NULL, games INTEGER NOT NULL,
    rating DOUBLE NOT NULL, low DOUBLE NOT NULL, high DOUBLE NOT NULL,
    UNIQUE (ladder, name, version, games)
);
CREATE TABLE actions (
    id INTEGER NOT NULL PRIMARY KEY,
    at TEXT NOT NULL, competition TEXT NOT NULL, address TEXT NOT NULL,
    method TEXT NOT NULL, path TEXT NOT NULL, details TEXT NOT NULL, status INTEGER
);
CREATE TABLE saved_files (name TEXT NOT NULL PRIMARY KEY, content BLOB NOT NULL);
CREATE TEMP TABLE game_ladders (id INTEGER PRIMARY KEY, ladder INTEGER NOT NULL)
"""

# An unrated challenge may be of a game that the store never hosted, and then has no competition.
_TEAMS_AND_SEATS = """
INSERT INTO teams SELECT name, token_hash, registered_at, banned, NULL FROM entrants;
INSERT INTO seats
SELECT s.name, s.id, seat, coalesce(CASE seat WHEN 0 THEN version0 ELSE version1 END, ''),
    (SELECT id FROM competitions WHERE name = games.game),
    (SELECT ladder FROM game_ladders WHERE id = s.id)
FROM hosted_seats AS s JOIN games USING (id);
DROP TABLE hosted_seats;
CREATE INDEX seats_by_competition ON seats (competition, seat, game);
CREATE TEMP TABLE played AS
SELECT name, competition, version, ladder,
    min(started_at) AS first_at, max(started_at) AS last_at, max(id) AS last_game
FROM seats JOIN games ON id = seats.game
WHERE ladder IS NOT NULL AND name IN (SELECT name FROM teams) GROUP BY 1, 2, 3, 4;
CREATE INDEX played_by_name ON played (name, competition, version)
"""

# A point goes to the ladder on which its version had most lately begun to play.
_HISTORY = """
INSERT INTO rating_points (ladder, name, version, at, games, rating, low, high)
SELECT coalesce(
    (SELECT ladder FROM played
        WHERE (name, competition, version) = (h.name, c.id, h.version) AND first_at <= rated_at
        ORDER BY first_at DESC LIMIT 1),
    (SELECT min(id) FROM ladders WHERE competition = c.id)
), h.name, version, rated_at, games, rating, low, high
FROM rating_history AS h JOIN competitions AS c ON c.name = game ORDER BY h.rowid
"""

# Every version is left to be rated again. Until then, it has the last point of its history.
_STANDINGS = """
INSERT INTO standings (ladder, name, version, wins, draws, losses, rated_after, counted, last_game)
SELECT ladder, name, version, sum(winner IS seat), sum(winner IS NULL), sum(winner IS 1 - seat),
    0, count(*), max(id)
FROM seats JOIN games ON id = seats.game
WHERE ladder IS NOT NULL AND (forfeit0 IS NULL OR forfeit1 IS NULL) GROUP BY 1, 2, 3;
UPDATE standings SET (rating, estimate, low, high) = (
    SELECT p.rating, p.rating, p.low, p.high FROM rating_points AS p
    WHERE (p.ladder, p.name, p.version) = (standings.ladder, standings.name, standings.version)
    ORDER BY games DESC LIMIT 1
)
"""

_CLAIMS = """
INSERT INTO versions (competition, team, version, entered_at)
SELECT competition, name, version, coalesce(min(first_at), '') FROM played AS p
WHERE NOT EXISTS (
    SELECT 1 FROM versions WHERE (competition, team, version) = (p.competition, p.name, p.version)
) GROUP BY 1, 2, 3 ORDER BY 4
"""

# Release 1 kept one version for all of a name's ladders, so the others go by what it did last.
_LATEST_LAST = """
INSERT OR REPLACE INTO entries (competition, team, version)
SELECT competition, team, version FROM (
    SELECT competition, name AS team, version, last_at AS at, 0 AS is_upload, last_game AS id
    FROM played
    UNION ALL SELECT competition, team, version, entered_at, 1, id FROM versions
    WHERE package IS NOT NULL
) ORDER BY at, is_upload, id
"""

_LATEST_UPLOADS = """
UPDATE entries SET (upload, settled) = (
    SELECT version, coalesce(max(id), 0) FROM versions AS v
    WHERE (v.competition, v.team) = (entries.competition, entries.team) AND package IS NOT NULL
)
"""

_OLD_TABLES = "rating_history", "uploads", "entrants", "played", "game_ladders"


def upgrade() -> None:
    _run_each(_TABLES)
    _sort_rated_games_by_settings()
    _adopt_tournaments()
    _move_uploads()
    latest = _latest_competition()
    _run_each(_TEAMS_AND_SEATS)
    _run_each(f"{_HISTORY}; {_STANDINGS}; {_CLAIMS}; {_LATEST_LAST}")
    _enter_current_versions(latest)
    _run(_LATEST_UPLOADS)
    for table in _OLD_TABLES:
        _run(f"DROP TABLE {table}")


def _sort_rated_games_by_settings() -> None:
    """Release 1 rated all of a game's boards and clocks together. Only the records tell them."""
    ladders: dict[tuple[str, str], int] = {}
    latest: dict[str, str] = {}
    rated = _run(
        "SELECT id, game, line FROM hosted_seats JOIN games USING (id) JOIN records USING (id)"
        " WHERE rated AND seat = 0 ORDER BY id"
    )
    for batch in rated.partitions(1000):
        rows = []
        for game_id, game, line in batch:
            # A damaged record still has its result, which is taken to be like the one before it.
            latest[game] = settings = _settings_in(line) or latest.get(game, "{}")
            if (game, settings) not in ladders:
                ladders[game, settings] = _insert(
                    "ladders (competition, settings)", _competition(game), settings
                )
            rows.append((game_id, ladders[game, settings]))
        _run("INSERT INTO game_ladders VALUES (?, ?)", rows)
    for game, settings in latest.items():
        stored = orjson.dumps({"game": game, "game_settings": orjson.loads(settings)}).decode()
        _run("UPDATE competitions SET settings = ? WHERE name = ?", (stored, game))


def _settings_in(line: bytes) -> str | None:
    try:
        settings = orjson.loads(zlib.decompress(line))["settings"]
    except zlib.error:
        return None
    return orjson.dumps(settings, option=orjson.OPT_SORT_KEYS).decode()


def _adopt_tournaments() -> None:
    for number, text in _run("SELECT id, plan FROM tournaments").all():
        if (plan := orjson.loads(text))["kind"] == "hosted tournament":
            competition = _competition(plan["game"])
            _run("UPDATE tournaments SET competition = ? WHERE id = ?", (competition, number))


def _move_uploads() -> None:
    uploads = _run("SELECT name, game, version, uploaded_at, source FROM uploads ORDER BY rowid")
    for name, game, version, uploaded_at, source in uploads:
        content = source.encode()
        package = hashlib.sha256(content).hexdigest()
        row = package, len(content), content
        _run("INSERT OR IGNORE INTO packages VALUES (?, 'bot.py', ?, ?)", row)
        table = "versions (competition, team, version, entered_at, package, status)"
        _insert(table, _competition(game), name, version, uploaded_at, package, "passed")


def _latest_competition() -> int | None:
    """The one that was hosted last, as far as can be told; None if nothing was hosted."""
    if not _run("SELECT 1 FROM entrants WHERE version IS NOT NULL").first():
        return None
    game = _run(
        "SELECT game FROM (SELECT game, started_at AS at FROM game_ladders JOIN games USING (id)"
        " UNION ALL SELECT game, uploaded_at FROM uploads) ORDER BY at DESC LIMIT 1"
    ).scalar()
    return _competition(game or "dots")


def _enter_current_versions(latest: int | None) -> None:
    """Each name's version, where it is known; or if it has yet to play, where it would have."""
    entrants = _run("SELECT name, version, registered_at FROM entrants WHERE version IS NOT NULL")
    for name, version, registered_at in entrants.all():
        known = "SELECT competition FROM versions WHERE team = ? AND version = ?"
        competitions = set(_run(known, (name, version)).scalars())
        if not competitions:
            table = "versions (competition, team, version, entered_at)"
            _insert(table, latest, name, version, registered_at)
        # A label such as v1 may be known on several ladders, and stale on all but the latest.
        for competition in {latest} if latest in competitions else competitions or {latest}:
            entry = "entries (competition, team, version) VALUES (?, ?, ?)"
            _run(f"INSERT OR REPLACE INTO {entry}", (competition, name, version))


def _competition(game: str) -> int:
    """The id of a game's competition, which is made if need be."""
    found = _run("SELECT id FROM competitions WHERE name = ?", (game,)).scalar()
    settings = orjson.dumps({"game": game}).decode()
    return int(found or _insert("competitions (name, settings)", game, settings))


def _insert(table: str, *values: object) -> int:
    return int(
        _run(f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})", values).lastrowid
    )


def _run_each(statements: str) -> None:
    for statement in statements.split(";"):
        _run(statement)


def _run(statement: str, values: Sequence[Any] = ()) -> Any:
    return op.get_bind().exec_driver_sql(statement, values)
