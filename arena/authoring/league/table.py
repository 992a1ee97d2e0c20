"""A league's table, and the sentences that go under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from arena.authoring.league.league import League, Member
from arena.common.score import Score
from arena.common.text import count
from arena.packages.discovery import argument_for
from arena.ratings.bradley_terry import Rating
from arena.tournament.notes import on_neighbours, on_starvation
from arena.tournament.tiebreaks import Place


@dataclass(frozen=True)
class Row:
    """A version's line in the table."""

    rank: int | None
    """None if it has no games, or is no member but only somebody whom a member has met."""
    version: str
    member: Member
    score: Score
    rating: Rating | None
    is_member: bool

    @property
    def name(self) -> str:
        bot = self.member.bot
        if self.is_member or not (bot.top or bot.is_upload):
            return bot.name
        return f"{bot.plain_name.partition(':')[0]}@{self.version}"

    def as_json(self) -> dict[str, Any]:
        member, rating = self.member, self.rating
        return {
            "rank": self.rank,
            "name": self.name,
            "version": self.version,
            "bot": argument_for(member.bot) if self.is_member else None,
            "params": member.bot.params,
            "member": self.is_member,
            "present": member.is_present,
            "since": member.since,
            **self.score.counts(),
            "forfeits": self.score.forfeits,
            "rating": rating and rating.elo,
            "rating_low": rating and rating.low,
            "rating_high": rating and rating.high,
            "fault": member.fault,
        }


def rows_of(league: League) -> list[Row]:
    """Return the members and those that they have met, the strongest first."""
    ratings, results = league.ratings, league.results
    every = league.members | {version: Member(bot) for version, bot in results.opponents.items()}
    order = sorted(ratings, key=lambda version: -ratings[version].elo)
    ranks = {each: rank for rank, each in enumerate(filter(league.members.get, order), 1)}
    order += [version for version in league.members if version not in ratings]
    return [
        Row(ranks.get(v), v, every[v], results.scores[v], ratings.get(v), v in league.members)
        for v in order
    ]


def better_than_present(league: League, rows: list[Row]) -> Iterator[tuple[Row, Row]]:
    """Yield each bot's best version with its present one, if that is clearly weaker."""
    for now in (row for row in rows if row.rank and row.member.is_present):
        own = (row for row in rows if row.rank and _path(row) == _path(now))
        if league.ratings.difference((best := next(own)).version, now.version).low > 0:
            yield best, now


def notes_on(league: League, rows: list[Row]) -> list[str]:
    results, ranked = league.results, [row for row in rows if row.rank]
    notes = [f"{row.name} cannot play: {row.member.fault}." for row in rows if row.member.fault]
    if len(ranked) > 1:
        gaps = (league.ratings.difference(a.version, b.version) for a, b in pairwise(ranked))
        places = [Place(rank, row.name, {}) for rank, row in enumerate(ranked, 1)]
        notes.append(on_neighbours(places, [gap.low <= 0 for gap in gaps]))
    if len(league.members) == 1:
        [only] = league.members.values()
        remedy = "Change the bot and run this again." if only.is_present else "Name more bots."
        notes.append(f"There is one version so far. {remedy}")
    elif unsure := league.unsure():
        remedy = "Run this again, or give more --games."
        if league.only_rates:
            remedy = "Leave out --games 0 to settle it."
        elif league.is_repeating():
            remedy = "Their games only repeat, so vary them with --opening or a larger board."
        notes.append(f"The order is unsettled in {count(len(unsure), 'place')}. {remedy}")
    if results.unlike:
        example = f", as in {other}" if (other := results.other_settings()) else ""
        notes.append(f"Left out {count(results.unlike, 'game')} with other settings{example}.")
    if results.unable:
        games = count(results.unable, "game")
        notes.append(f"Left out {games} in which a bot did not load, or lacked a library.")
    return notes + list(filter(None, [on_starvation(results.starved, results.games)]))


def _path(row: Row) -> str | None:
    return row.member.bot.recalled.path if row.member.bot.recalled else None
