"""One tournament in the store: its plan and stages, and what its games add up to."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple, Self

import psutil
from pydantic import TypeAdapter

from arena.errors import ArenaError, StoreError
from arena.records.record import timestamp
from arena.records.store import Store, take_game_ids
from arena.tournament.plan import Plan
from arena.tournament.stages import Outcome, Stage
from arena.tournament.standings import Standings, standings

_STAGE = TypeAdapter(Stage)

_OUTCOMES = """
SELECT stage, name0, name1, winner, forfeit0, forfeit1, count(*), count(DISTINCT fingerprint),
    sum(score0 - score1), sum(moves0), sum(moves1), sum(total_ms0), sum(total_ms1),
    max(slowest_ms0), max(slowest_ms1)
FROM games WHERE tournament = ? GROUP BY stage, name0, name1, winner, forfeit0, forfeit1
"""

_FORFEITS = """
SELECT name, reason, count(*), min(id), seat FROM (
    SELECT name0 AS name, forfeit0 AS reason, id, 0 AS seat FROM games
    WHERE tournament = :id AND forfeit0 NOT NULL
    UNION ALL
    SELECT name1, forfeit1, id, 1 FROM games WHERE tournament = :id AND forfeit1 NOT NULL
) GROUP BY name, reason
"""


class StoredStage(NamedTuple):
    stage: Stage
    first_game: int


class ForfeitKind(NamedTuple):
    """One bot's forfeits for one reason, with the first of them as the example."""

    name: str
    reason: str
    games: int
    first_game: int
    detail: str

    @property
    def cause(self) -> str:
        return self.detail.partition("\n")[0]


class StoredTournament:
    """Every method blocks on the disk."""

    def __init__(self, store: Store, tournament: int | None = None) -> None:
        """An existing tournament; by default the latest."""
        self.store = store
        self._database = store.database
        rows = self._database.query(
            "SELECT id, plan, finished FROM tournaments"
            " WHERE id = coalesce(?, (SELECT max(id) FROM tournaments))",
            (tournament,),
        )
        if not rows:
            wanted = "tournaments" if tournament is None else f"tournament t{tournament}"
            raise StoreError(f"{store.path} holds no {wanted}.")
        self.id: int = rows[0][0]
        self.plan = Plan.model_validate_json(rows[0][1])
        self.is_finished = bool(rows[0][2])

    @classmethod
    def create(cls, store: Store, plan: Plan) -> Self:
        with store.database.transaction() as connection:
            cursor = connection.execute(
                "INSERT INTO tournaments (created_at, plan, run_by) VALUES (?, ?, ?)",
                (timestamp(), plan.model_dump_json(), _us()),
            )
        return cls(store, cursor.lastrowid)

    @property
    def title(self) -> str:
        return f"{self.plan.kind.capitalize()} t{self.id}"

    def replace_plan(self, plan: Plan) -> None:
        self._set("plan", plan.model_dump_json())
        self.plan = plan

    def finish(self) -> None:
        self._set("finished", 1)
        self.is_finished = True

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other commands from playing the same games. A killed command's claim lapses."""
        with self._database.transaction() as connection:
            [(run_by,)] = connection.execute(
                "SELECT run_by FROM tournaments WHERE id = ?", [self.id]
            )
            if run_by != _us() and (pid := _living_pid(run_by)):
                raise ArenaError(f"t{self.id} is being played by process {pid}. Stop that first.")
            connection.execute("UPDATE tournaments SET run_by = ? WHERE id = ?", (_us(), self.id))
        try:
            yield
        finally:
            with suppress(StoreError):  # a full disk must not hide the first error
                self._set("run_by", None)

    def stages(self) -> list[StoredStage]:
        rows = self._database.query(
            "SELECT layout, first_game FROM stages WHERE tournament = ? ORDER BY number", (self.id,)
        )
        return [StoredStage(_STAGE.validate_json(layout), first) for layout, first in rows]

    def add_stage(self, number: int, stage: Stage) -> StoredStage:
        with self._database.transaction() as connection:
            first_game = take_game_ids(connection, sum(each.games for each in stage.pairings))
            connection.execute(
                "INSERT INTO stages VALUES (?, ?, ?, ?)",
                (self.id, number, first_game, _STAGE.dump_json(stage).decode()),
            )
        return StoredStage(stage, first_game)

    def seeds(self) -> dict[int, int]:
        """The seed of each finished game, by its id."""
        return dict(
            self._database.query("SELECT id, seed FROM games WHERE tournament = ?", (self.id,))
        )

    def outcomes(self) -> list[Outcome]:
        return [_outcome(*row) for row in self._database.query(_OUTCOMES, (self.id,))]

    def standings(self) -> Standings:
        outcomes = self.outcomes()  # first, so that none belongs to a stage that is not listed
        stages = [stored.stage for stored in self.stages()]
        return standings(self.plan.rules, self.plan.names, stages, outcomes)

    def forfeits(self) -> list[ForfeitKind]:
        kinds = []
        for name, reason, games, game_id, seat in self._database.query(_FORFEITS, {"id": self.id}):
            forfeit = self.store.game(game_id).result.forfeit_of(seat)
            kinds.append(
                ForfeitKind(name, reason, games, game_id, (forfeit and forfeit.detail) or "")
            )
        return kinds

    def _set(self, column: str, value: object) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                f"UPDATE tournaments SET {column} = ? WHERE id = ?", (value, self.id)
            )


def _outcome(
    stage: int,
    name0: str,
    name1: str,
    winner: int | None,
    forfeit0: str | None,
    forfeit1: str | None,
    games: int,
    distinct: int,
    margin: int,
    *times: float,
) -> Outcome:
    moves0, moves1, total0, total1, slowest0, slowest1 = times
    return Outcome(
        stage=stage,
        names=(name0, name1),
        winner=winner,
        double_forfeit=bool(forfeit0 and forfeit1),
        count=games,
        distinct=distinct,
        margin=0 if forfeit0 or forfeit1 else margin,
        forfeits=(forfeit0, forfeit1),
        moves=(int(moves0), int(moves1)),
        total_ms=(total0, total1),
        slowest_ms=(slowest0, slowest1),
    )


def _us() -> str:
    return _identity(psutil.Process(os.getpid()))


def _identity(process: psutil.Process) -> str:
    # Counted from boot, the start time tells a process from a later one with the same id.
    return f"{process.pid} {process.create_time() - psutil.boot_time():.0f} {socket.gethostname()}"


def _living_pid(run_by: str | None) -> int | None:
    with suppress(psutil.Error):
        if run_by:
            process = psutil.Process(int(run_by.split()[0]))
            if _identity(process) == run_by and process.status() != psutil.STATUS_ZOMBIE:
                return process.pid
    return None
