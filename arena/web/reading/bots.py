"""The leaderboard, and one bot's record."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel

from arena.records.record import Printed
from arena.records.store import Store
from arena.server.rating import Standing

PROVISIONAL_GAMES = 10
MAX_VERSIONS = 100
MAX_POINTS = 500
_GAMES_WITH_OUTPUT = 20

_VERSIONS = """
SELECT coalesce(CASE seat WHEN 0 THEN version0 ELSE version1 END, ''), max(games.id), count(*),
    sum(winner IS seat),
    sum(winner IS NULL AND forfeit0 IS NULL),
    count(CASE seat WHEN 0 THEN forfeit0 ELSE forfeit1 END)
FROM hosted_seats JOIN games USING (id) WHERE name = ? GROUP BY 1 ORDER BY 2 DESC
"""


class Listing(NamedTuple):
    """What the server knows of a bot without asking the store."""

    standing: Standing
    presence: str


class LadderRow(BaseModel):
    rank: int
    name: str
    version: str
    presence: str
    """`house`, `connected`, `uploaded`, `away` or `banned`."""
    rating: float
    low: float
    high: float
    provisional: bool
    played: int
    wins: int
    draws: int
    losses: int


class Ladder(BaseModel):
    standings: list[LadderRow]


class Tally(BaseModel):
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0


class RatingPoint(BaseModel):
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
    name: str
    presence: str
    ladder: LadderRow | None
    record: Tally
    """Of all its games on this server, rated or not."""
    versions: list[Version]
    """The latest first."""
    history: list[RatingPoint]


class GameOutput(BaseModel):
    id: int
    opponent: str
    output: list[Printed]
    failure: str | None


class Outputs(BaseModel):
    name: str
    games: list[GameOutput]


def ladder(_: Store, listings: Sequence[Listing]) -> Ladder:
    best_first = sorted(listings, key=lambda each: (-each.standing.rating, each.standing.name))
    return Ladder(standings=[_row(rank, each) for rank, each in enumerate(best_first, 1)])


def bot(
    store: Store, game: str, name: str, presence: str, rank: int, standing: Standing | None
) -> Bot:
    history = _history(store, game, name)
    versions = _versions(store, game, name)
    for point in history:
        versions.setdefault(point.version, Version(version=point.version)).rating = point
    totals = {key: sum(getattr(v, key) for v in versions.values()) for key in Tally.model_fields}
    return Bot(
        name=name,
        presence=presence,
        ladder=_row(rank, Listing(standing, presence)) if standing else None,
        record=Tally(**totals),
        versions=list(versions.values())[:MAX_VERSIONS],
        history=history[:: -(1 + len(history) // MAX_POINTS)][::-1],
    )


def outputs(store: Store, name: str) -> Outputs:
    """What its latest games hold for its owner."""
    games = []
    for game_id, seat in store.database.query(
        "SELECT id, seat FROM hosted_seats JOIN games USING (id) WHERE name = ?"
        f" ORDER BY hosted_seats.id DESC LIMIT {_GAMES_WITH_OUTPUT}",
        (name,),
    ):
        record = store.game(game_id)
        forfeit, output = record.result.forfeit_of(seat), record.players[seat].output
        failure = (forfeit.detail or forfeit.reason) if forfeit else None
        if output or failure:
            opponent = record.players[1 - seat].name
            games.append(GameOutput(id=game_id, opponent=opponent, output=output, failure=failure))
    return Outputs(name=name, games=games)


def _row(rank: int, listing: Listing) -> LadderRow:
    standing, presence = listing
    return LadderRow(
        rank=rank,
        presence=presence,
        played=standing.games,
        provisional=presence != "house" and standing.games < PROVISIONAL_GAMES,
        **standing._asdict(),
    )


def _history(store: Store, game: str, name: str) -> list[RatingPoint]:
    rows = store.database.query(
        "SELECT version, games, rated_at, rating, low, high FROM rating_history"
        " WHERE name = ? AND game = ? ORDER BY rowid",
        (name, game),
    )
    return [RatingPoint(**dict(zip(RatingPoint.model_fields, row, strict=True))) for row in rows]


def _versions(store: Store, game: str, name: str) -> dict[str, Version]:
    played = {
        version: Version(
            version=version,
            played=games,
            wins=wins,
            draws=draws,
            losses=games - wins - draws,
            forfeits=forfeits,
        )
        for version, _, games, wins, draws, forfeits in store.database.query(_VERSIONS, (name,))
    }
    uploads = store.database.query(
        "SELECT version, uploaded_at FROM uploads WHERE name = ? AND game = ? ORDER BY rowid DESC",
        (name, game),
    )
    versions = {each: Version(version=each) for each, _ in uploads[:1] if each not in played}
    versions |= played
    for version, uploaded_at in uploads:
        versions.setdefault(version, Version(version=version)).uploaded_at = uploaded_at
    return versions
