"""The store: every finished game, once, and the tournaments that they belong to."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

import orjson

from arena.errors import StoreError
from arena.records.database import Database
from arena.records.record import GameRecord

_PAGE = 500

_ADD_GAME = """
INSERT INTO games VALUES (
    :id, :tournament,
    (SELECT max(number) FROM stages WHERE tournament = :tournament AND first_game <= :id),
    :game, :started_at, :seed, :name0, :name1, :version0, :version1, :score0, :score1, :winner,
    :forfeit0, :forfeit1, :moves0, :moves1, :total_ms0, :total_ms1, :slowest_ms0, :slowest_ms1,
    :fingerprint
) ON CONFLICT (id) DO NOTHING
"""


class Store:
    """Every method blocks on the disk, so none belongs on the loop that holds the deadlines."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self.path = path
        self.database = Database(path, create=create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def reserve_game_ids(self, count: int) -> int:
        """The first of `count` ids that no other game will get."""
        with self.database.transaction() as connection:
            return take_game_ids(connection, count)

    def add_games(self, records: Sequence[GameRecord]) -> list[str]:
        """Commit games together. Returns the log lines of those that were not there yet."""
        rows = [(_summary(record), record.to_json()) for record in records]
        added = []
        with self.database.transaction() as connection:
            for summary, line in rows:
                if connection.execute(_ADD_GAME, summary).rowcount:
                    packed = zlib.compress(line.encode(), 1)
                    connection.execute("INSERT INTO records VALUES (?, ?)", (summary["id"], packed))
                    added.append(line)
        return added

    def game(self, game_id: int | None = None) -> GameRecord:
        """A stored game; by default the latest."""
        return GameRecord.model_validate_json(self.log_line(game_id))

    def log_line(self, game_id: int | None = None) -> str:
        rows = self.database.query(
            "SELECT line FROM records WHERE id = coalesce(?, (SELECT max(id) FROM records))",
            (game_id,),
        )
        if not rows:
            wanted = "games" if game_id is None else f"game {game_id}"
            raise StoreError(f"{self.path} holds no {wanted}.")
        return self._unpack(rows[0][0])

    def log_lines(self, tournament: int | None = None) -> Iterator[str]:
        """The games of a tournament, or all of them, in order of id."""
        chosen = "" if tournament is None else "AND tournament = :tournament"
        after = -1
        while rows := self.database.query(
            f"SELECT id, line FROM games JOIN records USING (id) WHERE id > :after {chosen}"
            f" ORDER BY games.id LIMIT {_PAGE}",
            {"after": after, "tournament": tournament},
        ):
            yield from (self._unpack(packed) for _, packed in rows)
            after = rows[-1][0]

    def games(self, tournament: int | None = None) -> Iterator[GameRecord]:
        return map(GameRecord.model_validate_json, self.log_lines(tournament))

    def save_analysis(self, game_id: int, analysis: str) -> None:
        with self.database.transaction() as connection:
            connection.execute("INSERT OR REPLACE INTO analyses VALUES (?, ?)", (game_id, analysis))

    def analysis(self, game_id: int) -> str | None:
        rows = self.database.query("SELECT analysis FROM analyses WHERE id = ?", (game_id,))
        return rows[0][0] if rows else None

    def _unpack(self, packed: bytes) -> str:
        try:
            return zlib.decompress(packed).decode()
        except zlib.error as error:
            raise StoreError(f"{self.path} holds a damaged game. Restore a backup.") from error


def take_game_ids(connection: sqlite3.Connection, count: int) -> int:
    [(first,)] = connection.execute("SELECT id FROM next_game")
    connection.execute("UPDATE next_game SET id = id + ?", (count,))
    return int(first)


def _summary(record: GameRecord) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "id": record.id,
        "tournament": record.tournament,
        "game": record.game,
        "started_at": record.started_at,
        "seed": record.seed,
        "winner": record.result.winner,
        "fingerprint": _fingerprint(record),
    }
    for seat, player in enumerate(record.players):
        times = [move.ms for move in record.moves if move.seat == seat and not move.opening]
        forfeit = record.result.forfeit_of(seat)
        summary |= {
            f"name{seat}": player.name,
            f"version{seat}": player.version,
            f"score{seat}": record.result.scores[seat],
            f"forfeit{seat}": forfeit and forfeit.reason,
            f"moves{seat}": len(times),
            f"total_ms{seat}": sum(times),
            f"slowest_ms{seat}": max(times, default=0),
        }
    return summary


def _fingerprint(record: GameRecord) -> int:
    """Equal for games that are the same move for move.

    A bot that forfeits before its first move repeats no game, so those are told apart by id.
    """
    never_began = record.result.reason != "completed" and (
        len({move.seat for move in record.moves if not move.opening}) < 2
    )
    course = record.id if never_began else [[m.move for m in record.moves], record.result.scores]
    return int.from_bytes(hashlib.blake2b(orjson.dumps(course), digest_size=7).digest())
