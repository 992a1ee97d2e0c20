"""The leaderboard, and one bot's record."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from arena.common.spreadsheets import csv_text
from arena.records.record import Printed
from arena.server.hosted.bosses import Bosses
from arena.server.hosted.competition import Listing
from arena.storage.store import Store
from arena.web.queries.games import Reader

MAX_VERSIONS = 100
MAX_POINTS = 500
_GAMES_WITH_OUTPUT = 20


class LadderRow(BaseModel):
    """One bot's place on the leaderboard."""

    rank: int
    name: str
    version: str
    presence: str
    """`house`, `connected`, `uploaded`, `away` or `banned`."""
    rating: float
    """The strength that it has shown: it is at least this strong, with 95% confidence."""
    low: float
    high: float
    provisional: bool
    counted: int
    """How many of its games were evidence: a win by forfeit is not, and nor is a repeat."""
    played: int
    wins: int
    draws: int
    losses: int


class Ladder(BaseModel):
    """The leaderboard, the best first."""

    standings: list[LadderRow]


class Tally(BaseModel):
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0


class RatingPoint(BaseModel):
    """A version's rating after so many games."""

    version: str
    games: int
    at: str
    rating: float
    low: float
    high: float


class Version(Tally):
    version: str
    uploaded_at: str | None = None
    rating: RatingPoint | None = None
    """The last in its history."""


class Bot(BaseModel):
    """A bot's public record."""

    name: str
    presence: str
    ladder: LadderRow | None
    record: Tally
    """Of all its games on this server, rated or not."""
    versions: list[Version]
    """The latest first."""
    history: list[RatingPoint]
    bosses: Bosses | None
    """Null for a house bot, and on a ladder that has none."""


class GameOutput(BaseModel):
    id: int
    opponent: str
    output: list[Printed]
    failure: str | None


class Outputs(BaseModel):
    """What a bot printed in its latest games, and how it failed."""

    name: str
    games: list[GameOutput]


class BotQuery(NamedTuple):
    """Which bot to read about, with what the server knows of it without asking the store."""

    competition: int
    scope: int | None
    ladder: int
    name: str
    presence: str
    row: LadderRow | None
    bosses: Bosses | None = None


def ladder(_: Store, listings: Sequence[Listing]) -> Ladder:
    return Ladder(standings=[ladder_row(rank, each) for rank, each in enumerate(listings, 1)])


def ladder_csv(store: Store, listings: Sequence[Listing]) -> str:
    rows = (row.model_dump().values() for row in ladder(store, listings).standings)
    return csv_text([LadderRow.model_fields, *rows])


def ladder_row(rank: int, listing: Listing) -> LadderRow:
    standing, presence = listing
    figures = standing._asdict() | standing.score.counts()
    return LadderRow(rank=rank, presence=presence, provisional=standing.is_provisional, **figures)


def bot(store: Store, query: BotQuery) -> Bot:
    history = [RatingPoint(**row) for row in store.ladders.history(query.ladder, query.name)]
    versions = _versions(store, query)
    for point in history:
        versions.setdefault(point.version, Version(version=point.version)).rating = point
    totals = {key: sum(getattr(v, key) for v in versions.values()) for key in Tally.model_fields}
    return Bot(
        name=query.name,
        presence=query.presence,
        ladder=query.row,
        record=Tally(**totals),
        versions=list(versions.values())[:MAX_VERSIONS],
        history=history[:: -(1 + len(history) // MAX_POINTS)][::-1],
        bosses=query.bosses,
    )


def outputs(store: Store, team: Reader) -> Outputs:
    """Return a bot's prints and failures in its latest games, which are for its owner alone."""
    name, games = team.names[0], []
    for game in store.games.summaries(_GAMES_WITH_OUTPUT, name, None, None, team.competition):
        record, seat = store.games.record(game.id), int(game.name0 not in team.names)
        forfeit, output = record.result.forfeit_of(seat), record.players[seat].output
        failure = (forfeit.detail or forfeit.reason) if forfeit else None
        if output or failure:
            opponent = record.players[1 - seat].name
            games.append(GameOutput(id=game.id, opponent=opponent, output=output, failure=failure))
    return Outputs(name=name, games=games)


def _versions(store: Store, query: BotQuery) -> dict[str, Version]:
    played = {
        version: Version(version=version, forfeits=score.forfeits, **score.counts())
        for version, score in store.games.scores_by_version(query.name, query.scope).items()
    }
    uploads = store.entries.uploads(query.competition, team=query.name, status="passed")
    uploaded_at = {row.version: row.received_at for row in uploads}
    newest = [row.version for row in reversed(uploads)]
    order = [*(each for each in newest[:1] if each not in played), *played, *newest]
    versions = {each: played.get(each) or Version(version=each) for each in order}
    for each, version in versions.items():
        version.uploaded_at = uploaded_at.get(each)
    return versions
