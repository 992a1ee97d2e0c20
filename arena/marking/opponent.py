"""The mark for reaching a score against one opponent."""

import math
from dataclasses import replace
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.score import Score
from arena.common.seeds import Seed, derive_secret, derive_seed, is_secret
from arena.common.spreadsheets import number_text
from arena.common.text import count, quote
from arena.competition.rubric import OpponentMark
from arena.execution.queue import JobQueue
from arena.marking.games import MarkingGames
from arena.marking.marker import ROUNDING, Award, Evidence, Marker, reaches
from arena.packages.discovery import find_each
from arena.packages.source import BotSource
from arena.tournament.kinds import MARKING_MATCH
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules
from arena.tournament.stored import games_of

_DOUBT = 0.05
"""A mark is flagged if new games would tip it at least this often."""


class OpponentMarker(Marker):
    """Plays each team's match against the opponent. Marks that need the same match share it."""

    def __init__(self, mark: OpponentMark, games: MarkingGames) -> None:
        self._mark = mark
        self._games = games
        self._matches: dict[str, int] = {}
        try:
            [found] = find_each([mark.opponent], games.settings.game, Path(mark.folder))
        except ArenaError as error:
            raise ArenaError(f"The opponent of the mark {quote(mark.title)}: {error}") from None
        # A cluster knows a bot's files by its name, so it takes one that no team can have.
        name = found.name if found.is_house else f"{mark.opponent} (opponent)"
        self._opponent = games.as_opponent(replace(found, name=name))
        self._plan(replace(found, name="")).check()

    async def prepare(self, queue: JobQueue) -> None:
        self._opponent = await self._games.loaded(self._opponent, queue)
        if self._opponent.fault:
            cause = self._opponent.fault.partition("\n")[0]
            title = quote(self._mark.title)
            raise ArenaError(f"The opponent of the mark {title} does not load: {cause}")

    async def play_team(self, bot: BotSource, queue: JobQueue) -> None:
        self._matches[bot.name] = await self._games.play(self._plan(bot), queue)

    def award(self, team: str) -> Award:
        mark, match, evidence, courses = self._mark, self._matches[team], Evidence(), set()
        for game in games_of(self._games.store, match):
            evidence.add(game, int(game.name0 != team))
            courses.add(game.fingerprint)
        score = evidence.score
        reason = (
            f"Scored {number_text(score.points)} of {score.played} against {mark.opponent} "
            f"({evidence.in_words()}), and needed {number_text(mark.score * score.played)}."
        )
        # A bot that fails in every game has not been unlucky.
        tipping = score.forfeits < score.played and chance_of_tipping(score, mark.score)
        doubt = f"New games would give the other result about {tipping:.0%} of the time."
        return Award(
            points=mark.points if reaches(score, mark.score) else 0,
            reason=reason,
            evidence=evidence,
            luck=doubt if tipping >= _DOUBT else None,
            remark=_remark(evidence, len(courses)),
        )

    def _plan(self, bot: BotSource) -> Plan:
        mark, opponent = self._mark, self._opponent
        if opponent.name == bot.name:
            opponent = replace(opponent, name=f"{opponent.name} (opponent)")
        rules = Rules(games=mark.games, seed=_seed_for(mark, self._games.seed))
        return self._games.plan(MARKING_MATCH, [bot, opponent], rules, mark.opening)


def _seed_for(mark: OpponentMark, seed: Seed) -> Seed:
    if is_secret(seed):  # one for each match, so that a bot learns nothing of one from another
        return derive_secret(seed, mark.opponent, mark.games, mark.opening)
    return derive_seed(seed, mark.opponent)


def _remark(evidence: Evidence, different: int) -> str | None:
    if evidence.won_by_forfeit:
        return f"The opponent forfeited {count(evidence.won_by_forfeit, 'game')}."
    if different < evidence.score.played / 2 and not evidence.forfeits:
        return f"Only {different} of its games differ. An opening would vary them."
    return None


def chance_of_tipping(score: Score, share: float) -> float:
    """Return the chance that as many new games would end on the other side of `share`.

    Their wins are beta-binomial, from Jeffreys' prior and the games so far. A draw counts as half
    a win and half a loss, which overstates the doubt a little.
    """
    games = score.played
    won, lost = score.points + 0.5, games - score.points + 0.5

    def chance_of(wins: int) -> float:
        ways = -math.log(games + 1) - _log_beta(wins + 1, games - wins + 1)
        return math.exp(ways + _log_beta(won + wins, lost + games - wins) - _log_beta(won, lost))

    needed = math.ceil(share * games - ROUNDING)
    return sum(map(chance_of, range(needed) if reaches(score, share) else range(needed, games + 1)))


def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
