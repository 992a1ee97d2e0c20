"""How far a team has come against the ladder's bosses, as its pages and the API tell it."""

from pydantic import BaseModel

from arena.common.text import count
from arena.competition.ladder.bosses import BossState, Progress
from arena.server.parts import CompetitionParts


class NextBoss(BaseModel):
    """The level that a team has to beat next, with the score of its version on the ladder."""

    level: int
    name: str
    rating: float
    wins: int
    draws: int
    losses: int


class Bosses(BaseModel):
    """A team's progress through the levels."""

    levels: int
    beaten: int
    """The highest level that it has beaten with confidence, or 0. It never falls."""
    beaten_by: str | None
    """The version that did that."""
    next: NextBoss | None
    state: BossState
    """Of its match against the next boss: `open`, `out_of_reach`, `lost` or `complete`."""
    headline: str
    detail: str
    """All this in words."""


def bosses_of(parts: CompetitionParts, team: str) -> Bosses | None:
    """Return a team's progress, or None if this ladder has no bosses."""
    if not (levels := parts.ladder.bosses):
        return None
    version = parts.entries.versions.get(team)
    progress = parts.leaderboard.progress(team, version or "")
    boss = None
    if progress.beaten < len(levels):
        name, rating = list(levels.items())[progress.beaten]
        results = {key: getattr(progress.score, key) for key in ("wins", "draws", "losses")}
        boss = NextBoss(level=progress.beaten + 1, name=name, rating=rating, **results)
    high = parts.leaderboard.standing(team, version or "").high
    state = progress.state(high, boss.rating if boss else None)
    beaten = f"Level {progress.beaten} is beaten" if progress.beaten else "No level is beaten yet"
    by = f", by version {progress.beaten_by}" if progress.beaten_by else ""
    return Bosses(
        levels=len(levels),
        beaten=progress.beaten,
        beaten_by=progress.beaten_by,
        next=boss,
        state=state,
        headline=f"{beaten}{by}.",
        detail=_in_words(boss, progress, state, version),
    )


def _in_words(
    boss: NextBoss | None, progress: Progress, state: BossState, version: str | None
) -> str:
    if boss is None:
        return "That is the last."
    said = f"The next is level {boss.level}, rated {boss.rating:.0f}."
    if version is None:
        return said
    if played := progress.score.played:
        said += (
            f" In {count(played, 'game')} against it, this version has won {boss.wins}, "
            f"drawn {boss.draws} and lost {boss.losses}."
        )
    if state == "lost":
        return f"{said} That did not show it to be stronger. A new version gets a new match."
    if state == "out_of_reach":
        return f"{said} The match waits until this version's rating comes near that."
    if played:
        return f"{said} The match goes on until the result is clear."
    return f"{said} The match begins once this version's rating has come near that."
