"""Lists of finished games, and one game. With a `scope`, only that competition's are found."""

from typing import Any, NamedTuple

from pydantic import BaseModel

from arena.analysis import Analysis, analyze_stored, stored_analysis
from arena.common.errors import ArenaError
from arena.competition.people.teams import team_of
from arena.protocol.refusal import not_found
from arena.records.privacy import redacted
from arena.records.record import GameRecord
from arena.referee.player import GameSpec
from arena.storage.games import Ending
from arena.storage.store import Store
from arena.tournament.stored import StoredTournament
from arena.web.replay import Replay, replay_of, why_no_analysis

PAGE = 30
ANALYSIS_SECONDS = 5.0


class GameSummary(BaseModel):
    """A finished game without its moves."""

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
    """One page of finished games."""

    games: list[GameSummary]
    """The latest first."""
    next_before: int | None
    """The `before` that gives the next page, if there is one."""


class GameFilter(NamedTuple):
    """Which games to list. The opponent and the outcome are those of the bot."""

    bot: str | None = None
    opponent: str | None = None
    outcome: Ending | None = None
    tournament: int | None = None
    before: int | None = None

    @property
    def problem(self) -> str | None:
        if self.outcome in ("won", "lost") and not self.bot:
            return f"Name a bot, to see the games that it {self.outcome}."
        return None

    def admits(self, playing: GameSpec) -> bool:
        """Whether a game in play belongs above the list, which must be of one bot's latest."""
        names = {player.name.casefold() for player in playing.players}
        wanted = {name.casefold() for name in (self.bot, self.opponent) if name}
        is_here = self.tournament in (None, playing.tournament)
        return bool(wanted) and wanted <= names and is_here and not (self.outcome or self.before)


class Reader(NamedTuple):
    """A team that may read its own bot's prints."""

    competition: int
    names: tuple[str, ...]
    """The one that it has, and then those that it had."""


def list_games(
    store: Store,
    scope: int | None,
    wanted: GameFilter,
    most: int = PAGE,
    staff_of: str | None = None,
) -> GameList:
    if wanted.problem:
        raise ArenaError(wanted.problem)
    bot, opponent, outcome, tournament, before = spelled_as_entered(store, wanted)
    public = not is_evidence(store, staff_of, tournament)
    rows = store.games.summaries(
        most + 1,
        bot,
        tournament,
        before,
        scope if public else None,
        opponent=opponent,
        ending=outcome,
        public=public,
    )
    games = [game_summary(row) for row in rows[:most]]
    return GameList(games=games, next_before=games[-1].id if len(rows) > most else None)


def spelled_as_entered(store: Store, wanted: GameFilter) -> GameFilter:
    """Return the filter with its names as the tournament has them, if only their case differs."""
    names = names_in(store, wanted.tournament) if wanted.bot else []
    by_folded = {name.casefold(): name for name in names}
    bot, opponent = (
        by_folded.get(name.casefold(), name) if name and name not in names else name
        for name in (wanted.bot, wanted.opponent)
    )
    return wanted._replace(bot=bot, opponent=opponent)


def names_in(store: Store, tournament: int | None) -> list[str]:
    is_public = tournament is not None and _is_public(store, tournament)
    return StoredTournament(store, tournament).plan.names if is_public else []


def is_evidence(store: Store, staff_of: str | None, tournament: int | None) -> bool:
    """Whether staff ask, and one of their competition's markings rests on the tournament."""
    return bool(staff_of and tournament and store.markings.is_evidence(staff_of, tournament))


def _is_public(store: Store, tournament: int) -> bool:
    return bool(row := store.tournaments.find(tournament)) and row.role != "marking"


def summary(store: Store, scope: int | None, game_id: int) -> GameSummary:
    row = store.games.summary(game_id)
    is_private = row and not row.hosted and row.tournament and not _is_public(store, row.tournament)
    if not row or scope not in (None, row.competition) or is_private:
        raise not_found(f"There is no finished game {game_id}.")
    return game_summary(row)


def record_for(
    store: Store,
    scope: int | None,
    game_id: int,
    viewer: Reader | None,
    staff_of: str | None = None,
) -> GameRecord:
    """Return a game's record, with the prints of `viewer` only; or whole, if it is evidence."""
    if (row := store.games.summary(game_id)) and is_evidence(store, staff_of, row.tournament):
        return store.games.record(game_id)
    game = summary(store, scope, game_id)
    # Another competition may have a team of the same name. Release 1 left some games in none.
    is_there = viewer and row.competition in (viewer.competition, None)
    names = viewer.names if viewer and is_there and game.hosted else ()
    own = [seat for seat, name in enumerate(game.players) if team_of(name) in names]
    return redacted(store.games.record(game_id), own)


def log_line(
    store: Store,
    scope: int | None,
    game_id: int,
    viewer: Reader | None,
    staff_of: str | None = None,
) -> str:
    return record_for(store, scope, game_id, viewer, staff_of).to_json() + "\n"


def replay(
    store: Store,
    scope: int | None,
    game_id: int,
    viewer: Reader | None,
    staff_of: str | None = None,
) -> Replay:
    return replay_of(record_for(store, scope, game_id, viewer, staff_of))


def known_analysis(store: Store, scope: int | None, game_id: int) -> str | None:
    """Return a game's stored analysis as JSON, or None if one can yet be worked out."""
    summary(store, scope, game_id)
    if analysis := stored_analysis(store, game_id):
        return analysis.model_dump_json()
    if reason := why_no_analysis(record_for(store, scope, game_id, None)):
        raise not_found(reason)
    return None


def new_analysis(store: Store, game_id: int) -> Analysis:
    return analyze_stored(store, game_id, ANALYSIS_SECONDS)


def game_summary(row: Any) -> GameSummary:
    return GameSummary(
        id=row.id,
        game=row.game,
        tournament=row.tournament,
        started_at=row.started_at,
        players=(row.name0, row.name1),
        versions=(row.version0, row.version1),
        scores=(row.score0, row.score1),
        winner=row.winner,
        reason=row.forfeit0 or row.forfeit1 or "completed",
        hosted=row.hosted,
        rated=row.ladder is not None,
    )
