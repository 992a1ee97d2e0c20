"""Queries on finished games: their records, seats, tournaments and analyses."""

import hashlib
import zlib
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal

import orjson
from sqlalchemy import ColumnElement, Connection, Select, bindparam, case, func, select

from arena.common.errors import StoreError
from arena.common.score import Score
from arena.records.log_writer import LogWriter
from arena.records.record import GameRecord
from arena.storage.database import Queries, retried
from arena.storage.ladders import add_to_standings
from arena.storage.rows import HostedGame
from arena.storage.tables.games import analyses, games, next_game, records, stages, tournaments
from arena.storage.tables.ladders import seats
from arena.storage.tables.people import teams

Ending = Literal["won", "lost", "drawn", "forfeit"]
"""How a game ended. The first two are for one of its bots."""

_PAGE = 500

_ADD_GAME = games.insert().values(
    stage=select(func.max(stages.c.number))
    .where(
        stages.c.tournament == bindparam("its_tournament"),
        stages.c.first_game <= bindparam("its_id"),
    )
    .scalar_subquery()
)
_TAKE_IDS = next_game.update().values(id=next_game.c.id + bindparam("count"))
_LINE = select(records.c.line).where(records.c.id == bindparam("id"))
_first = seats.alias()
_hosted = _first.c.name.is_not(None).label("hosted")
_SUMMARIES = select(games, _hosted, *_first.c["competition", "ladder"]).outerjoin(
    _first, (_first.c.name == games.c.name0) & (_first.c.game == games.c.id) & (_first.c.seat == 0)
)
_SUMMARY = _SUMMARIES.where(games.c.id == bindparam("id"))


class GameQueries(Queries):
    """Reads and writes finished games."""

    @retried
    def reserve_ids(self, count: int) -> range:
        """Take ids that no other game will get."""
        with self._database.transaction() as connection:
            return take_game_ids(connection, count)

    @retried
    def add(
        self,
        finished: Sequence[GameRecord],
        log: LogWriter | None = None,
        seat_rows: Sequence[dict[str, Any]] = (),
    ) -> None:
        """Commit games together, and then append them to the log. Every game is stored here."""
        summaries, lines = list(map(_summary, finished)), [each.to_json() for each in finished]
        packed = [
            {"id": record.id, "line": zlib.compress(line.encode(), 1)}
            for record, line in zip(finished, lines, strict=True)
        ]
        with self._database.transaction() as connection:
            inserts = (
                (_ADD_GAME, summaries),
                (records.insert(), packed),
                (seats.insert(), seat_rows),
            )
            for insert, rows in inserts:
                if rows:
                    connection.execute(insert, rows)
            add_to_standings(connection, finished, seat_rows)
        if log:
            log.append(lines)

    def add_hosted(self, hosted: Sequence[HostedGame]) -> None:
        """Commit games with their seats, which tell a team from a local bot of its name."""
        seat_rows = [
            {"name": player.name, "game": record.id, "seat": seat, "version": player.version or ""}
            | {"competition": competition, "ladder": ladder}
            for record, competition, ladder in hosted
            for seat, player in enumerate(record.players)
        ]
        self.add([each.record for each in hosted], seat_rows=seat_rows)

    def record(self, game_id: int | None = None) -> GameRecord:
        """A stored game; by default the latest."""
        return GameRecord.model_validate_json(self.log_line(game_id))

    def log_line(self, game_id: int | None = None) -> str:
        wanted = "games" if game_id is None else f"game {game_id}"
        if game_id is None:
            game_id = self._database.value(select(func.max(records.c.id)))
        if packed := self._database.value(_LINE, id=game_id):
            return self._unpack(packed)
        raise StoreError(f"{self._database.location} holds no {wanted}.")

    def log_lines(self, tournament: int | None = None) -> Iterator[str]:
        """The games of a tournament, or all of them, in order of id."""
        query, after = select(records).join(games).order_by(games.c.id).limit(_PAGE), -1
        if tournament is not None:
            query = query.where(games.c.tournament == tournament)
        while rows := self._database.rows(query.where(games.c.id > after)):
            yield from (self._unpack(row.line) for row in rows)
            after = rows[-1].id

    def summary(self, game_id: int) -> Any:
        """A game's row, with whether it was `hosted` and the `ladder` that rated it; or None."""
        return self._database.row(_SUMMARY, id=game_id)

    def summaries(
        self,
        most: int,
        name: str | None,
        tournament: int | None,
        before: int | None,
        competition: int | None = None,
        *,
        opponent: str | None = None,
        ending: Ending | None = None,
        public: bool = False,
    ) -> Sequence[Any]:
        """Return a page of games, the latest first.

        Outside a tournament, a name means the team or the house bot. Games that were played for
        marks are not `public`.
        """
        query: Select[Any] = _SUMMARIES
        key, names = games.c.id, self._names_of(name, competition)
        if tournament is not None:
            query = query.where(games.c.tournament == tournament)
            if name is not None:
                query = query.where(games.c.name0.in_(names) | games.c.name1.in_(names))
        elif name is not None:
            query, key = query.where(seats.c.game == key, seats.c.name.in_(names)), seats.c.game
        elif competition is not None:
            key = _first.c.game
        if competition is not None:
            query = query.where(_first.c.competition == competition)
        if opponent is not None:
            other = case((games.c.name0.in_(names), games.c.name1), else_=games.c.name0)
            query = query.where(other.in_(self._names_of(opponent, competition)))
        if ending is not None:
            query = query.where(_ended_as(ending, names))
        if public:
            marking = select(tournaments.c.id).filter_by(id=games.c.tournament, role="marking")
            query = query.where(~marking.exists())
        if before is not None:
            query = query.where(key < before)
        return self._database.rows(query.order_by(key.desc()).limit(most))

    def scores_by_version(self, name: str, competition: int | None = None) -> dict[str, Score]:
        """Return the score of each version in a name's hosted games, the last to play first."""
        forfeit = case((seats.c.seat == 0, games.c.forfeit0), else_=games.c.forfeit1)
        is_draw = games.c.winner.is_(None) & games.c.forfeit0.is_(None)
        wins, draws = case((games.c.winner == seats.c.seat, 1)), case((is_draw, 1))
        query = select(seats.c.version, func.count(), *map(func.count, (wins, draws, forfeit)))
        is_its = seats.c.name.in_(self._names_of(name, competition))
        query = query.join(games).where(is_its).group_by(seats.c.version)
        if competition is not None:
            # Not by the index of a competition's seats, which are far more than a name's.
            query = query.where(seats.c.competition + 0 == competition)
        rows = self._database.rows(query.order_by(func.max(seats.c.game).desc()))
        return {
            version: Score(won, drawn, played - won - drawn, forfeits=forfeits)
            for version, played, won, drawn, forfeits in rows
        }

    def of_versions(self, versions: Collection[str], tournament: int | None) -> Sequence[Any]:
        """Return what a rating needs of these versions' games, in one tournament or in any."""
        sides = games.c[
            "tournament", "id", "version0", "version1", "winner", "forfeit0", "forfeit1"
        ]
        query = select(*sides, *games.c["seed", "fingerprint", "starved"]).where(
            games.c.version0.in_(list(versions)) | games.c.version1.in_(list(versions)),
            games.c.version0.is_not(None) & games.c.version1.is_not(None),
            games.c.tournament == tournament if tournament else games.c.tournament.is_not(None),
        )
        return self._database.rows(query.order_by(games.c.id))

    def save_analysis(self, game_id: int, analysis: str) -> None:
        earlier = analyses.delete().filter_by(id=game_id)
        self._database.write(earlier, analyses.insert().values(id=game_id, analysis=analysis))

    def analysis(self, game_id: int) -> str | None:
        query = select(analyses.c.analysis).where(analyses.c.id == game_id)
        return self._database.value(query) or None

    def _names_of(self, name: str | None, competition: int | None) -> list[str]:
        """Return a name, and those that its team had before, which tournaments' games keep."""
        if name is None:
            return []
        query = select(teams.c.former_names).filter_by(name=name)
        if competition is not None:
            query = query.filter_by(competition=competition)
        return [name, *orjson.loads(self._database.value(query) or "[]")]

    def _unpack(self, packed: bytes) -> str:
        try:
            return zlib.decompress(packed).decode()
        except zlib.error as error:
            message = f"{self._database.location} holds a damaged game. Restore a backup."
            raise StoreError(message) from error


def take_game_ids(connection: Connection, count: int) -> range:
    connection.execute(_TAKE_IDS, {"count": count})
    end = connection.execute(next_game.select()).scalar_one()
    return range(end - count, end)


def _ended_as(ending: Ending, names: Sequence[str]) -> ColumnElement[bool]:
    """Return the condition for an ending. A double forfeit has no winner, and both lose it."""
    winner = case((games.c.winner == 0, games.c.name0), (games.c.winner == 1, games.c.name1))
    is_forfeit = games.c.forfeit0.is_not(None) | games.c.forfeit1.is_not(None)
    return {
        "won": winner.in_(names),
        "lost": winner.not_in(names) | (games.c.winner.is_(None) & is_forfeit),
        "drawn": games.c.winner.is_(None) & ~is_forfeit,
        "forfeit": is_forfeit,
    }[ending]


def _summary(record: GameRecord) -> dict[str, Any]:
    summary: dict[str, Any] = {
        **dict.fromkeys(("id", "its_id"), record.id),
        **dict.fromkeys(("tournament", "its_tournament"), record.tournament),
        "game": record.game,
        "started_at": record.started_at,
        "seed": record.seed,
        "winner": record.result.winner,
        "fingerprint": _fingerprint(record),
        "starved": int(record.was_starved),
    }
    for seat, player in enumerate(record.players):
        times = [move.own_ms for move in record.moves if move.seat == seat and not move.opening]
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
    """Return a hash that is equal for games that are the same move for move.

    A bot that forfeits before its first move repeats no game, so those are told apart by id.
    """
    never_began = record.result.reason != "completed" and (
        len({move.seat for move in record.moves if not move.opening}) < 2
    )
    course = record.id if never_began else [[m.move for m in record.moves], record.result.scores]
    return int.from_bytes(hashlib.blake2b(orjson.dumps(course), digest_size=7).digest())
