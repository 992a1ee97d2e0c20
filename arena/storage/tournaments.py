"""Queries on tournaments: their plans and stages, and what their games add up to."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, union, union_all

from arena.records.record import timestamp
from arena.storage.database import Queries, insert, retried
from arena.storage.games import take_game_ids
from arena.storage.tables.games import games, plan_keys, stages, tournaments

_IS_ITS_GAME = games.c.tournament == bindparam("id")
_PROGRESS = select(
    select(func.count()).where(_IS_ITS_GAME).scalar_subquery(),
    select(func.count()).where(stages.c.tournament == bindparam("id")).scalar_subquery(),
)
_BY_ID = tournaments.select().where(tournaments.c.id == bindparam("id"))
_ROLE = func.coalesce(tournaments.c.role, "")


class TournamentQueries(Queries):
    """Reads and writes tournaments. Plans and stages are JSON, which is not looked into here."""

    @retried
    def add(
        self,
        plan: str,
        run_by: str,
        competition: int | None,
        role: str | None,
        keys: Collection[str] = (),
        milestone: str | None = None,
    ) -> int:
        row = {
            "plan": plan,
            "run_by": run_by,
            "competition": competition,
            "role": role,
            "milestone": milestone,
            "created_at": timestamp(),
        }
        with self._database.transaction() as connection:
            _add_keys(connection, number := insert(connection, tournaments, row), keys)
            return number

    def with_key(self, key: str) -> Sequence[Any]:
        """Return `id, finished` of each tournament that has a key, the oldest first."""
        query = select(*tournaments.c["id", "finished"]).join(plan_keys).filter_by(key=key)
        return self._database.rows(query.order_by(tournaments.c.id))

    @retried
    def add_missing_keys(self, keys_of: Callable[[str], Collection[str]]) -> None:
        """Give keys to the plans that a migration has left without any."""
        is_missing = plan_keys.c.key == ""
        plan = select(tournaments.c.plan).where(tournaments.c.id == bindparam("id"))
        # A page at a time, so that a running server's writes get their turn.
        while rows := self._database.rows(plan_keys.select().where(is_missing).limit(100)):
            keys = {number: keys_of(self._database.value(plan, id=number)) for _, number in rows}
            with self._database.transaction() as connection:
                for number, own in keys.items():
                    marker = plan_keys.delete().where(is_missing).filter_by(tournament=number)
                    if connection.execute(marker).rowcount:  # or another command was quicker
                        _add_keys(connection, number, own)

    def find(self, number: int | None) -> Any:
        """A tournament's row, by default the latest's; or None."""
        if number is None:
            latest = select(tournaments.c.id).where(_ROLE != "version")
            number = self._database.value(latest.order_by(tournaments.c.id.desc()).limit(1))
        return self._database.row(_BY_ID, id=number)

    def plans(self) -> Iterator[Any]:
        """Yield `id, created_at, plan` of every tournament, the oldest first."""
        query = select(*tournaments.c["id", "created_at", "plan"]).order_by(tournaments.c.id)
        after = -1
        while rows := self._database.rows(query.where(tournaments.c.id > after).limit(200)):
            yield from rows
            after = rows[-1].id

    def numbers(self, most: int, before: int | None, competition: int | None = None) -> list[int]:
        """Return a page of ids, the latest first, without practice, marking or kept versions."""
        query = select(tournaments.c.id).where(_ROLE.not_in(("practice", "marking", "version")))
        if before is not None:
            query = query.where(tournaments.c.id < before)
        if competition is not None:
            query = query.filter_by(competition=competition)
        query = query.order_by(tournaments.c.id.desc()).limit(most)
        return [row.id for row in self._database.rows(query)]

    def practice(
        self, competition: int, names: Sequence[str], most: int, before: int | None
    ) -> list[int]:
        """Return the practice matches played under any of a team's names, the latest first."""
        is_seated = games.c.name0.in_(names) | games.c.name1.in_(names)
        has_played = select(games.c.id).where(games.c.tournament == tournaments.c.id, is_seated)
        query = select(tournaments.c.id).filter_by(competition=competition, role="practice")
        if before is not None:
            query = query.where(tournaments.c.id < before)
        query = query.where(has_played.exists()).order_by(tournaments.c.id.desc()).limit(most)
        return [row.id for row in self._database.rows(query)]

    def final(self, competition: int) -> int | None:
        """Return the id of the latest tournament that was started as a competition's final."""
        query = select(func.max(tournaments.c.id)).filter_by(competition=competition, role="final")
        return self._database.value(query) or None

    def finals(self, competition: int, milestone: str) -> list[int]:
        """Return the ids of all that were started as a milestone's final, the oldest first."""
        query = select(tournaments.c.id).filter_by(competition=competition, milestone=milestone)
        return sorted(row.id for row in self._database.rows(query))

    def unfinished(self, competition: int) -> list[int]:
        query = select(tournaments.c.id).filter_by(competition=competition, finished=False)
        return sorted(row.id for row in self._database.rows(query))

    def update(self, number: int, **values: object) -> None:
        self._database.write(tournaments.update().filter_by(id=number).values(values))

    @retried
    def claim(self, number: int, run_by: str, check: Callable[[str | None], None]) -> None:
        """Note who plays it, unless `check` raises on seeing who did until now."""
        refusal = f"t{number} is being played by another command. Stop that first."
        self._database.hold(f"t{number}", refusal)
        with self._database.transaction() as connection:
            check(connection.execute(_BY_ID, {"id": number}).one().run_by)
            connection.execute(tournaments.update().filter_by(id=number).values(run_by=run_by))

    def release(self, number: int) -> None:
        """Undo `claim`."""
        self.update(number, run_by=None)
        self._database.release(f"t{number}")

    def stages(self, number: int) -> Sequence[Any]:
        query = stages.select().filter_by(tournament=number).order_by(stages.c.number)
        return self._database.rows(query)

    def stage_around(self, game: int) -> Any:
        """The row of the last stage that begins at this game or before it; or None."""
        query = stages.select().where(stages.c.first_game <= game)
        return self._database.row(query.order_by(stages.c.first_game.desc()).limit(1))

    @retried
    def add_stage(self, number: int, stage: int, layout: str, game_count: int) -> int:
        """Store a stage and reserve its games' ids. Returns the first of them."""
        with self._database.transaction() as connection:
            first_game = take_game_ids(connection, game_count).start
            connection.execute(stages.insert().values((number, stage, first_game, layout)))
        return first_game

    def progress(self, number: int) -> tuple[int, int]:
        """How many games it has finished, and how many stages it has paired."""
        [(finished, paired)] = self._database.rows(_PROGRESS, id=number)
        return finished, paired

    def seeds(self, number: int) -> dict[int, int]:
        """The seed of each finished game, by its id."""
        query = select(games.c.id, games.c.seed).where(_IS_ITS_GAME)
        return dict(self._database.rows(query, id=number))

    def outcomes(self, number: int) -> Sequence[Any]:
        """Add up a tournament's games that have the same stage, seating and ending."""
        alike = games.c["stage", "name0", "name1", "winner", "forfeit0", "forfeit1"]
        query = select(
            *alike,
            func.count(),
            func.count(games.c.fingerprint.distinct()),
            func.sum(games.c.score0 - games.c.score1),
            *map(func.sum, games.c["moves0", "moves1", "total_ms0", "total_ms1"]),
            *map(func.max, games.c["slowest_ms0", "slowest_ms1"]),
            func.sum(games.c.starved),
        )
        query = query.where(_IS_ITS_GAME).group_by(*alike).order_by(*alike)
        return self._database.rows(query, id=number)

    def versions(self, number: int) -> Sequence[Any]:
        """`name, version` for each version that has played in it."""
        sides = (games.c[f"name{seat}", f"version{seat}"] for seat in (0, 1))
        query = union(*(select(*side).where(_IS_ITS_GAME, side[1].is_not(None)) for side in sides))
        return sorted(self._database.rows(query, id=number))

    def forfeits(self, number: int) -> Sequence[Any]:
        """`name, reason, games, first game` for each bot and each reason that it forfeited for."""
        sides = (games.c[f"name{seat}", f"forfeit{seat}", "id"] for seat in (0, 1))
        selects = (select(*side).where(_IS_ITS_GAME, side[1].is_not(None)) for side in sides)
        name, reason, game = union_all(*selects).subquery().c
        query = select(name, reason, func.count(), func.min(game)).group_by(name, reason)
        return self._database.rows(query.order_by(name, reason), id=number)


def _add_keys(connection: Connection, number: int, keys: Collection[str]) -> None:
    if keys:
        connection.execute(plan_keys.insert(), [{"key": key, "tournament": number} for key in keys])
