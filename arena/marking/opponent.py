"""The mark for the score against one opponent."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from arena.common.errors import ArenaError
from arena.common.seeds import Seed, derive_secret, derive_seed, is_secret
from arena.common.spreadsheets import number_text
from arena.common.text import count, quote
from arena.competition.rubric import Needed, OpponentMark, earned
from arena.execution.queue import JobQueue
from arena.games.base import Game
from arena.marking.games import MarkingGames
from arena.marking.marker import Award, Evidence, Marker, Pace, Work, points_in
from arena.marking.scoring import chance_of_tipping, games_needed
from arena.packages.discovery import find_each
from arena.packages.source import BotSource
from arena.tournament.kinds import MARKING_MATCH
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament, games_of

_DOUBT = 0.05
"""A mark is flagged if new games would tip it at least this often."""


class OpponentMarker(Marker):
    """Plays each team's match against the opponent. Marks that need the same match share it.

    A match ends once its other games cannot change the points.
    """

    def __init__(self, mark: OpponentMark, games: MarkingGames) -> None:
        self._mark = mark
        self._games = games
        self._matches: dict[str, int] = {}
        found = opponent_of(mark, games.settings.game)
        # A cluster knows a bot's files by its name, so it takes one that no team can have.
        name = found.name if found.is_house else f"{mark.opponent} (opponent)"
        self._opponent = games.as_opponent(replace(found, name=name))
        self._plan(replace(found, name="")).check()

    def work(self, bots: Sequence[BotSource], pace: Pace) -> list[Work]:
        work = []
        for bot in bots:
            left = self._mark.games
            if earlier := self._games.earlier(plan := self._games.own_plan(bot, self._plan)):
                stored = StoredTournament(self._games.store, earlier.id)
                left = self._missing(plan.names[0], stored) and left - len(self._played(stored))
            work.append(Work(left, left * (pace(bot) + pace(self._opponent))))
        return work

    async def prepare(self, queue: JobQueue) -> None:
        self._opponent = await self._games.loaded(self._opponent, queue)
        if self._opponent.fault:
            cause = self._opponent.fault.partition("\n")[0]
            title = quote(self._mark.title)
            raise ArenaError(f"The opponent of the mark {title} does not load: {cause}")

    async def play_team(self, bot: BotSource, queue: JobQueue) -> None:
        plan = await asyncio.to_thread(self._games.own_plan, bot, self._plan)
        missing = partial(self._missing, plan.names[0])
        self._matches[bot.name] = await self._games.play(plan, queue, needed=missing)

    def award(self, team: str) -> Award:
        mark, evidence = self._mark, Evidence()
        match = StoredTournament(self._games.store, self._matches[team])
        played, name = self._played(match), match.plan.names[0]
        # Another mark may have needed more of the match.
        games = [played[at] for at in range(self._needed(name, played))]
        for game in games:
            evidence.add(game, int(game.name0 != name))
        score = evidence.score
        reason = (
            f"Scored {number_text(score.points)} of {score.played} against {mark.opponent} "
            f"({evidence.in_words()}), and {needed_in_words(mark.score, mark.games)}."
        )
        if left := mark.games - score.played:
            reason += f" The other {count(left, 'game')} of {mark.games} could not change that."
        # A bot that fails in every game has not been unlucky.
        tipping = score.forfeits < score.played and chance_of_tipping(mark, score)
        other = (
            "points that differ by over a quarter"
            if isinstance(mark.score, tuple)
            else "the other result"
        )
        doubt = f"New games would give {other} about {tipping:.0%} of the time."
        return Award(
            points=earned(mark.points, mark.score, score.points / mark.games),
            reason=reason,
            evidence=evidence,
            luck=doubt if tipping >= _DOUBT else None,
            remark=_remark(evidence, len({game.fingerprint for game in games})),
        )

    def _missing(self, team: str, match: StoredTournament) -> int:
        played = self._played(match)
        return sum(at not in played for at in range(self._needed(team, played)))

    def _played(self, match: StoredTournament) -> dict[int, Any]:
        """Return a match's finished games by their places in it. A stop may have left gaps."""
        firsts = [stage.first_game for stage in match.stages()]
        return {game.id - firsts[0]: game for game in games_of(match.store, match.id)}

    def _needed(self, team: str, played: dict[int, Any]) -> int:
        results: list[float] = []
        while game := played.get(len(results)):
            results.append(points_in(game, int(game.name0 != team)))
        return games_needed(self._mark, results)

    def _plan(self, bot: BotSource) -> Plan:
        mark, opponent = self._mark, self._opponent
        if opponent.name == bot.name:
            opponent = replace(opponent, name=f"{opponent.name} (opponent)")
        rules = Rules(games=mark.games, seed=_seed_for(mark, self._games.seed_for(bot)))
        return self._games.plan(MARKING_MATCH, [bot, opponent], rules, mark.opening)


def opponent_of(mark: OpponentMark, game: Game) -> BotSource:
    try:
        [found] = find_each([mark.opponent], game, Path(mark.folder))
    except ArenaError as error:
        raise ArenaError(f"The opponent of the mark {quote(mark.title)}: {error}") from None
    return found


def needed_in_words(needed: Needed, most: int) -> str:
    if not isinstance(needed, tuple):
        return f"needed {number_text(needed * most)}"
    low, high = (number_text(share * most) for share in needed)
    return f"needed over {low} for some points and {high} for all"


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
