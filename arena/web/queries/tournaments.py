"""The tournaments in the store, hosted or played from the command line."""

from functools import lru_cache
from time import monotonic
from typing import Any, NamedTuple

from pydantic import BaseModel

from arena.protocol.refusal import not_found
from arena.storage.store import Store
from arena.tournament import exports, formats
from arena.tournament.kinds import MATCH, TOURNAMENT
from arena.tournament.standings import Standings
from arena.tournament.stored import StoredTournament
from arena.web.queries.games import is_evidence

PAGE = 30
_CACHED = 16
_SLOW_SECONDS = 0.1
_REST_PER_WORK = 10


class TournamentSummary(BaseModel):
    """What a tournament is, and how far it has come."""

    id: str
    title: str
    format: str
    about: str
    game: str
    settings: dict[str, Any]
    created_at: str
    hosted: bool
    finished: bool
    stopped: bool
    """Whether it was ended before its last game. Then it is `finished`, and has no winner."""
    paused: bool
    role: str | None
    """`final`, or `practice` for a match that a team asked for."""
    milestone: str | None = None
    """Whose final it is."""
    bots: int
    games: int
    planned_games: int


class TournamentList(BaseModel):
    """One page of the tournaments."""

    tournaments: list[TournamentSummary]
    """The latest first."""
    next_before: int | None


class Tournament(TournamentSummary):
    """Beside these, it has the keys that `arena results --json` prints, but not the seed."""

    winner: str | None
    winners: list[str]
    """All in first place. Where there are several, `winner` is null."""
    standings: list[dict[str, Any]]
    crosstable: dict[str, dict[str, dict[str, Any]]]
    rounds: list[dict[str, Any]]
    repeated_games: int
    tiebreaks: str
    notes: list[str]
    versions: dict[str, list[str]]
    """Those that have played under each name."""
    waiting_for: list[str]
    """The entrants that its games wait for, because they are not connected."""


class _Worked(NamedTuple):
    standings: Standings
    versions: dict[str, list[str]]
    progress: tuple[int, int, bool, int]
    good_until: float


_worked: dict[tuple[Store, int], _Worked] = {}


def list_tournaments(
    store: Store, scope: int | None, before: int | None = None, most: int = PAGE
) -> TournamentList:
    numbers = store.tournaments.numbers(most + 1, before, scope)
    return TournamentList(
        tournaments=[summary(store, scope, number) for number in numbers[:most]],
        next_before=numbers[most - 1] if len(numbers) > most else None,
    )


def finals(store: Store, competition: int, milestone: str) -> TournamentList:
    numbers = reversed(store.tournaments.finals(competition, milestone))
    return TournamentList(tournaments=[summary(store, None, n) for n in numbers], next_before=None)


def summary(
    store: Store, scope: int | None, number: int, staff_of: str | None = None
) -> TournamentSummary:
    row = store.tournaments.find(number)
    if row and row.role == "marking" and not is_evidence(store, staff_of, number):
        raise not_found(f"t{number} was played for marks. Staff find it under Marks on /admin.")
    if not row or (row.role != "marking" and scope not in (None, row.competition)):
        raise not_found(f"There is no tournament t{number}.")
    stored, (games, _) = StoredTournament(store, number), store.tournaments.progress(number)
    plan, is_hosted = stored.plan, stored.plan.kind.is_hosted
    is_stopped, planned = stored.is_stopped(), formats.planned_games(plan.rules, plan.names)
    if is_hosted:
        kind = MATCH if stored.role == "practice" else TOURNAMENT
        stored.plan = plan.model_copy(update={"kind": kind})
    return TournamentSummary(
        id=f"t{number}",
        title=stored.title,
        format=plan.rules.format,
        about=stored.plan.describe(),
        game=plan.game,
        settings=plan.settings,
        created_at=stored.created_at,
        hosted=is_hosted,
        finished=stored.is_finished,
        stopped=is_stopped,
        paused=stored.is_paused and not stored.is_finished,
        role=stored.role,
        milestone=stored.milestone,
        bots=len(plan.bots),
        games=games,
        planned_games=games
        if stored.is_finished and plan.rules.banned and not is_stopped
        else max(games, planned),
    )


def standings(store: Store, about: TournamentSummary) -> tuple[Standings, dict[str, list[str]]]:
    """Return the standings and each name's versions. Slow ones are renewed only now and then."""
    number = int(about.id.removeprefix("t"))
    stored, began = StoredTournament(store, number), monotonic()
    progress = *store.tournaments.progress(number), about.finished, len(stored.plan.rules.banned)
    known = _worked.pop((store, number), None)
    if not known or (known.progress != progress and (about.finished or began > known.good_until)):
        table = stored.standings(), stored.versions()
        cost = monotonic() - began
        known = _Worked(*table, progress, began + cost * _REST_PER_WORK * (cost > _SLOW_SECONDS))
    _worked[store, number] = known
    if len(_worked) > _CACHED:
        del _worked[next(iter(_worked))]
    return known.standings, known.versions


def forget_standings(_: Store) -> None:
    """Have standings worked out anew, since an erasure has changed the names in stored games."""
    _worked.clear()
    _winners.cache_clear()


def winners(store: Store, about: TournamentSummary) -> tuple[str, ...]:
    """Return who came first in a tournament, or nobody if it is not over."""
    return _winners(store, int(about.id.removeprefix("t")), about.games) if about.finished else ()


@lru_cache(maxsize=10 * PAGE)
def _winners(store: Store, number: int, games: int) -> tuple[str, ...]:
    """Work out a finished tournament's winners, once for so many `games`."""
    return StoredTournament(store, number).standings().winners


def tournament(
    store: Store, scope: int | None, number: int, awaited: list[str], staff_of: str | None = None
) -> Tournament:
    about = summary(store, scope, number, staff_of)
    table, versions = standings(store, about)
    more: dict[str, Any] = {"versions": versions, "waiting_for": awaited}
    return Tournament.model_construct(**dict(about) | table.as_json() | more)


def standings_csv(store: Store, scope: int | None, number: int) -> str:
    table, versions = standings(store, summary(store, scope, number))
    more = {row.name: {"versions": " ".join(versions.get(row.name, ()))} for row in table.rows}
    return exports.to_csv(table, more)
