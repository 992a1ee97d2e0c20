"""A team's practice matches: those that it asked for, and those that others asked of it."""

from pydantic import BaseModel

from arena.common.score import Score
from arena.storage.store import Store
from arena.tournament.stored import StoredTournament
from arena.web.queries.games import GameFilter, GameSummary, Reader, list_games

PAGE = 10


class PracticeMatch(BaseModel):
    """An unrated match, with its results as the team whose list it is in sees them."""

    id: str
    created_at: str
    finished: bool
    asked_by: str
    version: str | None
    opponent: str
    opponent_version: str | None
    wins: int
    draws: int
    losses: int
    planned_games: int
    games: list[GameSummary]
    """In the order of play."""


class PracticeMatches(BaseModel):
    """One page of a team's practice matches, and whom it may play next."""

    matches: list[PracticeMatch]
    """The latest first."""
    next_before: int | None
    opponents: list[str]
    """The other teams that have an upload to play against."""


def practice_matches(
    store: Store,
    team: Reader,
    running: int | None,
    opponents: list[str],
    before: int | None,
) -> PracticeMatches:
    """Return a page of a team's matches. `running` is its own in play, maybe with no game yet."""
    numbers = store.tournaments.practice(team.competition, team.names, PAGE + 1, before)
    if running is not None and before is None:
        numbers = sorted({running, *numbers}, reverse=True)
    return PracticeMatches(
        matches=[_match(store, team.names, number) for number in numbers[:PAGE]],
        next_before=numbers[PAGE - 1] if len(numbers) > PAGE else None,
        opponents=sorted(opponents, key=str.lower),
    )


def _match(store: Store, names: tuple[str, ...], number: int) -> PracticeMatch:
    stored, score = StoredTournament(store, number), Score()
    own, other = sorted(stored.plan.bots, key=lambda bot: bot.name not in names)
    for outcome in stored.outcomes():
        outcome.add_to(score, outcome.names.index(own.name))
    return PracticeMatch(
        id=f"t{number}",
        created_at=stored.created_at,
        finished=stored.is_finished,
        asked_by=names[0] if own is stored.plan.bots[0] else other.name,
        version=own.version,
        opponent=other.name,
        opponent_version=None if other.is_house else other.version,
        wins=score.wins,
        draws=score.draws,
        losses=score.losses,
        planned_games=stored.plan.rules.games,
        games=list_games(store, None, GameFilter(tournament=number)).games[::-1],
    )
