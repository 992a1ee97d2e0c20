"""One tournament in the store: its plan and stages, and what its games add up to."""

import os
import socket
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple, Self

import psutil
from pydantic import TypeAdapter

from arena.common.errors import ArenaError, StoreError
from arena.common.seeds import is_secret
from arena.common.text import count
from arena.storage.store import Store
from arena.tournament import formats
from arena.tournament.kinds import HOSTED_FINAL
from arena.tournament.plan import Plan
from arena.tournament.stages import Outcome, Stage
from arena.tournament.standings import Standings, standings

Role = Literal["final", "practice", "marking", "version"]
"""What a tournament is to its competition, if anything. No site shows one that is for marking.

A `version` is of no competition. It has no games, and only keeps its bots' files.
"""

_STAGE = TypeAdapter(Stage)
_PAGE = 5000


class StoredStage(NamedTuple):
    """A stage, and the id of its first game."""

    stage: Stage
    first_game: int


class ForfeitKind(NamedTuple):
    """One bot's forfeits for one reason, with the first of them as the example."""

    name: str
    reason: str
    games: int
    first_game: int
    detail: str

    @classmethod
    def read(cls, store: Store, name: str, reason: str, games: int, first_game: int) -> Self:
        """Make one, with the detail from the first game's record."""
        record = store.games.record(first_game)
        forfeit = record.result.forfeit_of(int(record.players[0].name != name))
        return cls(name, reason, games, first_game, (forfeit and forfeit.detail) or "")

    @property
    def cause(self) -> str:
        return self.detail.partition("\n")[0]

    @property
    def sentence(self) -> str:
        lost = f"It forfeited {count(self.games, 'game')} by {self.reason}"
        return f"{lost}: {self.cause.removesuffix('.')}." if self.cause else f"{lost}."

    @property
    def named_sentence(self) -> str:
        lost = f"{self.name} forfeited {count(self.games, 'game')} by {self.reason}"
        return f"{lost}: {self.cause}" if self.cause else f"{lost}."


class StoredTournament:
    """A tournament or match in the store. Every method blocks on the disk."""

    def __init__(self, store: Store, tournament: int | None = None) -> None:
        """Read an existing tournament; by default the latest."""
        self.store = store
        self._queries = store.tournaments
        if not (row := self._queries.find(tournament)):
            wanted = "tournaments" if tournament is None else f"tournament t{tournament}"
            raise StoreError(f"{store.location} holds no {wanted}.")
        self.id: int = row.id
        self.created_at: str = row.created_at
        self.is_finished: bool = row.finished
        self.is_paused: bool = row.paused
        self.competition: int | None = row.competition
        self.role: Role | None = row.role
        self.milestone: str | None = row.milestone
        self.plan = Plan.model_validate_json(row.plan)
        if self.role == "final":
            self.plan.kind = HOSTED_FINAL

    @classmethod
    def create(
        cls,
        store: Store,
        plan: Plan,
        competition: int | None = None,
        role: Role | None = None,
        keys: Collection[str] = (),
        milestone: str | None = None,
    ) -> Self:
        """Store a new tournament, which can be found again by any of `keys`."""
        folder = store.folder and str(store.folder)
        as_json = plan.model_copy(update={"store_folder": folder}).model_dump_json()
        number = store.tournaments.add(as_json, _us(), competition, role, keys, milestone)
        return cls(store, number)

    @property
    def title(self) -> str:
        if self.role == "practice":
            return f"Practice match t{self.id}: {' against '.join(self.plan.names)}"
        if self.role == "final":
            which = "" if self.milestone in (None, "main") else f" of {self.milestone}"
            return f"The final{which}, t{self.id}"
        return f"{self.plan.kind.name.capitalize()} t{self.id}"

    @property
    def heading(self) -> str:
        seed = self.plan.rules.seed
        shown = "a secret seed" if is_secret(seed) else f"seed {seed}"
        return f"{self.title}: {self.plan.describe()}, {shown}"

    def is_stopped(self) -> bool:
        """Whether it was ended before its last game. Its games tell, in a store of any release."""
        rules = self.plan.rules
        if not (self.is_finished and self.plan.kind.plays_every_game):
            return False
        if rules.format == "knockout" or rules.banned:  # then the number of games is not fixed
            return self.standings().stopped
        return self._queries.progress(self.id)[0] < formats.planned_games(rules, self.plan.names)

    def ban(self, names: Sequence[str]) -> None:
        """Put these bots out for good."""
        banned = tuple(dict.fromkeys([*self.plan.rules.banned, *names]))
        rules = replace(self.plan.rules, banned=banned)
        self.replace_plan(self.plan.model_copy(update={"rules": rules}))

    def replace_plan(self, plan: Plan) -> None:
        self._queries.update(self.id, plan=plan.model_dump_json())
        self.plan = plan

    def finish(self) -> None:
        self._queries.update(self.id, finished=True)
        self.is_finished = True

    def set_paused(self, paused: bool) -> None:
        self._queries.update(self.id, paused=paused)
        self.is_paused = paused

    def versions(self) -> dict[str, list[str]]:
        """Return the versions that have played under each name, which may be several."""
        played: dict[str, list[str]] = {}
        for name, version in self._queries.versions(self.id):
            played.setdefault(name, []).append(version)
        return played

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other commands from playing the same games. A killed command's claim lapses."""

        def check(run_by: str | None) -> None:
            if run_by != _us() and (pid := _living_pid(run_by)):
                raise ArenaError(f"t{self.id} is being played by process {pid}. Stop that first.")

        self._queries.claim(self.id, _us(), check)
        try:
            yield
        finally:
            with suppress(StoreError):  # a full disk must not hide the first error
                self._queries.release(self.id)

    def stages(self) -> list[StoredStage]:
        rows = self._queries.stages(self.id)
        return [StoredStage(_STAGE.validate_json(row.layout), row.first_game) for row in rows]

    def add_stage(self, number: int, stage: Stage) -> StoredStage:
        layout, games = _STAGE.dump_json(stage).decode(), sum(p.games for p in stage.pairings)
        return StoredStage(stage, self._queries.add_stage(self.id, number, layout, games))

    def outcomes(self) -> list[Outcome]:
        return list(map(_outcome, self._queries.outcomes(self.id)))

    def standings(self) -> Standings:
        outcomes = self.outcomes()  # first, so that none belongs to a stage that is not listed
        stages = [stored.stage for stored in self.stages()]
        is_ended = self.is_finished and self.plan.kind.plays_every_game
        return standings(self.plan.rules, self.plan.names, stages, outcomes, is_ended=is_ended)

    def forfeits(self) -> list[ForfeitKind]:
        return [ForfeitKind.read(self.store, *row) for row in self._queries.forfeits(self.id)]


def scheduled_game(store: Store, game: int) -> tuple[int, tuple[str, str]] | None:
    """The tournament that has this id among its games, played or not, and who sits where."""
    if row := store.tournaments.stage_around(game):
        index = game - row.first_game
        for pairing in _STAGE.validate_json(row.layout).pairings:
            if index < pairing.games:
                return row.tournament, pairing.seating(index)
            index -= pairing.games
    return None


def games_of(store: Store, tournament: int) -> Iterator[Any]:
    """The summary of each of a tournament's games, the latest first."""
    before = None
    while page := store.games.summaries(_PAGE, None, tournament, before):
        yield from page
        before = page[-1].id


def _outcome(row: Sequence[Any]) -> Outcome:
    stage, first, second, winner, forfeit0, forfeit1, games, distinct, margin = row[:9]
    return Outcome(
        stage=stage,
        names=(first, second),
        winner=winner,
        double_forfeit=bool(forfeit0 and forfeit1),
        count=games,
        distinct=distinct,
        margin=0 if forfeit0 or forfeit1 else margin,
        forfeits=(forfeit0, forfeit1),
        moves=(row[9], row[10]),
        total_ms=(row[11], row[12]),
        slowest_ms=(row[13], row[14]),
        starved=row[15],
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
