"""Queries on ladders: each version's standing, the games behind it, and its history."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import Connection, bindparam, case, func, select

from arena.common.score import Score
from arena.records.record import GameRecord
from arena.storage.database import Queries, retried
from arena.storage.rows import BossMatch
from arena.storage.tables.games import games
from arena.storage.tables.ladders import IS_STALE, boss_matches, rating_points, seats, standings

_NAMES_PER_QUERY = 500
_RESULTS = ("wins", "draws", "losses")
_PLAYED = standings.c.wins + standings.c.draws + standings.c.losses
_KEY = ("ladder", "name", "version")
_UPDATE = standings.update().where(*(standings.c[key] == bindparam(f"its_{key}") for key in _KEY))
_LAST_GAME = bindparam("its_last_game", type_=standings.c.last_game.type)
_ADD_RESULTS = _UPDATE.values(
    **{result: standings.c[result] + bindparam(f"its_{result}") for result in _RESULTS},
    last_game=case((standings.c.last_game > _LAST_GAME, standings.c.last_game), else_=_LAST_GAME),
)


def _of_opponent(column: str) -> Any:
    return case((seats.c.seat == 0, games.c[f"{column}1"]), else_=games.c[f"{column}0"])


_POINTS = case((games.c.winner == seats.c.seat, 1.0), (games.c.winner.is_(None), 0.5), else_=0.0)
_GAMES_AGAINST = (
    select(seats.c.seat, _POINTS)
    .join_from(seats, games)
    .where(*(seats.c[key] == bindparam(key) for key in _KEY))
    .where(seats.c.game <= bindparam("last_game"), _of_opponent("name") == bindparam("opponent"))
    .order_by(seats.c.game)
)
_LATEST_GAMES = (
    select(
        seats.c.version,
        _of_opponent("name"),
        _of_opponent("version"),
        _POINTS,
        _of_opponent("forfeit"),
        games.c.fingerprint,
        *standings.c["estimate", "low", "high"],
    )
    .join_from(seats, games)
    .outerjoin(
        standings,
        (standings.c.ladder == seats.c.ladder)
        & (standings.c.name == _of_opponent("name"))
        & (standings.c.version == func.coalesce(_of_opponent("version"), "")),
    )
    .where(seats.c.ladder == bindparam("ladder"), seats.c.name == bindparam("name"))
    .where(seats.c.game <= bindparam("last_game"))
    .order_by(seats.c.game.desc())
    .limit(bindparam("most"))
)
_GAMES_AT_LAST_POINT = (
    select(func.max(rating_points.c.games))
    .where(*(rating_points.c[key] == standings.c[key] for key in _KEY))
    .scalar_subquery()
)
_STALE = (
    select(standings, _GAMES_AT_LAST_POINT.label("games_at_last_point"))
    .where(standings.c.ladder == bindparam("ladder"), IS_STALE)
    .order_by(standings.c.rated_after / _PLAYED, standings.c.last_game.desc())
    .limit(bindparam("most"))
)


class LadderQueries(Queries):
    """Reads what ratings are worked out from, and keeps them. No query reads all the games."""

    def stale(self, ladder: int, most: int) -> Sequence[Any]:
        """Standings with games that are not rated yet. The greatest share of such comes first."""
        return self._database.rows(_STALE, ladder=ladder, most=most)

    def latest_games(self, ladder: int, name: str, last_game: int, most: int) -> Sequence[Any]:
        """A name's rated games, from `last_game` back.

        Each has its version, the opponent's name and version, its points, the opponent's forfeit,
        the game's fingerprint, and the estimate, low and high that the opponent's version now has.
        """
        wanted = {"ladder": ladder, "name": name, "last_game": last_game, "most": most}
        return self._database.rows(_LATEST_GAMES, **wanted)

    def games_against(
        self, ladder: int, name: str, version: str, opponent: str, last_game: int
    ) -> Sequence[Any]:
        """A version's seat and points in its rated games against one opponent, oldest first."""
        wanted = {"ladder": ladder, "name": name, "version": version, "last_game": last_game}
        return self._database.rows(_GAMES_AGAINST, opponent=opponent, **wanted)

    def boss_matches(self, ladder: int, teams: Collection[str]) -> dict[str, list[BossMatch]]:
        """All the matches of these teams, by team."""
        query = select(*boss_matches.c[BossMatch._fields]).filter_by(ladder=ladder)
        found, names = {name: list[BossMatch]() for name in teams}, iter(teams)
        while some := list(islice(names, _NAMES_PER_QUERY)):
            for row in self._database.rows(query.where(boss_matches.c.name.in_(some))):
                found[row.name].append(BossMatch(*row))
        return found

    def standings(self, ladder: int, entries: Collection[tuple[str, str]]) -> list[Any]:
        """Of these names and versions, as far as they have a rating."""
        query = standings.select().filter_by(ladder=ladder).where(standings.c.rating.is_not(None))
        found, names = list[Any](), iter({name for name, _ in entries})
        while some := list(islice(names, _NAMES_PER_QUERY)):
            rows = self._database.rows(query.where(standings.c.name.in_(some)))
            found += (row for row in rows if (row.name, row.version) in entries)
        return found

    def scores(self, ladder: int, names: Iterable[str]) -> dict[str, Score]:
        """Of all a name's versions together."""
        query = select(standings.c.name, *(func.sum(standings.c[each]) for each in _RESULTS))
        query = query.where(standings.c.ladder == ladder, standings.c.name.in_(names))
        return {name: Score(*sums) for name, *sums in self._database.rows(query.group_by("name"))}

    @retried
    def save(
        self,
        ladder: int,
        ratings: Sequence[dict[str, Any]],
        points: Sequence[dict[str, Any]],
        matches: Sequence[BossMatch],
    ) -> None:
        """Change the standings that have these names and versions, their history and matches."""
        rows = [(rating_points, "games", point) for point in points]
        rows += [(boss_matches, "level", match._asdict()) for match in matches]
        keyed = [
            each | {"its_ladder": ladder, "its_name": each["name"], "its_version": each["version"]}
            for each in ratings
        ]
        with self._database.transaction() as connection:
            connection.execute(_UPDATE, keyed)
            for table, last_key, row in rows:
                its = standings.select().filter_by(ladder=ladder, name=row["name"])
                if not connection.execute(its.limit(1)).first():
                    continue  # its team was renamed while it was being rated
                # `arena publish` rates beside a running server, so the other may have been first.
                same = {key: row[key] for key in ("name", "version", last_key)}
                connection.execute(table.delete().filter_by(ladder=ladder, **same))
                connection.execute(table.insert().values(ladder=ladder, **row))

    def history(self, ladder: int, name: str) -> list[dict[str, Any]]:
        query = rating_points.select().filter_by(ladder=ladder, name=name).order_by("id")
        return [row._asdict() for row in self._database.rows(query)]


def add_to_standings(
    connection: Connection, finished: Sequence[GameRecord], seat_rows: Sequence[dict[str, Any]]
) -> None:
    """Count the rated games, in the transaction that commits them, so that each counts once."""
    results = {record.id: record.result for record in finished}
    scores: dict[tuple[Any, ...], Score] = defaultdict(Score)
    last_games: dict[tuple[Any, ...], int] = defaultdict(int)
    for row in seat_rows:
        result, key = results[row["game"]], tuple(row[each] for each in _KEY)
        if row["ladder"] is not None and not (result.forfeit_of(0) and result.forfeit_of(1)):
            scores[key].add(0.5 if result.winner is None else float(result.winner == row["seat"]))
            last_games[key] = max(last_games[key], row["game"])
    for key, score in scores.items():
        added = dict(zip(_KEY, key, strict=True), last_game=last_games[key])
        added |= {result: getattr(score, result) for result in _RESULTS}
        if not connection.execute(_ADD_RESULTS, {f"its_{k}": v for k, v in added.items()}).rowcount:
            connection.execute(standings.insert(), added | {"rated_after": 0, "counted": 0})
