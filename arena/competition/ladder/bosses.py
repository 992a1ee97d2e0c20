"""The levels as a ladder's bosses: when a team has beaten one, and which is its next. Pure.

A version of a team's bot has one match against a boss, which a sequential test ends. Looking
after every pair does not raise that test's chance of error, and all of a team's matches against
one boss share a single such chance, so new labels on the same code buy no further luck.
"""

import functools
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from arena.common.score import Score
from arena.ratings.comparison import MIN_PAIRS, evidence_of_lead, llr_bounds
from arena.storage.rows import BossMatch

FALSE_WINS = 0.05
"""The chance that a team which is no stronger than a boss is ever said to have beaten it."""
LEAD_ELO = 100
MISSED_LEADS = 0.05
"""The chance that the test ends against a version which leads the boss by `LEAD_ELO`."""
MOST_GAMES = 300
"""A match that the test has not ended by then is lost."""

BossState = Literal["open", "out_of_reach", "lost", "complete"]


class Progress(NamedTuple):
    """How far a team has come, and how one version of its bot is doing against the next boss."""

    beaten: int = 0
    """The highest level that any of its versions has beaten."""
    beaten_by: str | None = None
    score: Score = Score()
    is_lost: bool = False

    def state(self, high: float, boss_rating: float | None) -> BossState:
        """Whether the match is to be played, given the top of the version's rating interval."""
        if boss_rating is None:
            return "complete"
        if self.is_lost:
            return "lost"
        return "open" if high >= boss_rating else "out_of_reach"


def progress_of(matches: Sequence[BossMatch], version: str) -> Progress:
    """Return what all of a team's matches come to, for one of its versions."""
    best = max((each for each in matches if each.won), key=lambda each: each.level, default=None)
    progress = Progress(best.level, best.version) if best else Progress()
    for each in matches:
        if (each.version, each.level) == (version, progress.beaten + 1):
            score = Score(each.wins, each.draws, each.losses)
            return progress._replace(score=score, is_lost=each.won is False)
    return progress


def open_match(matches: Sequence[BossMatch], name: str, version: str) -> BossMatch | None:
    """Return a version's match against its team's next boss, new if need be, unless it is over."""
    level = progress_of(matches, version).beaten + 1
    tries = [each for each in matches if each.level == level]
    new = BossMatch(name, version, level, attempt=len(tries) + 1)
    match = next((each for each in tries if each.version == version), new)
    return match if match.won is None else None


def judged(match: BossMatch, games: Iterable[tuple[int, float]]) -> BossMatch:
    """Return a match after its games: the team's seat and points in each, oldest first.

    Games after the first verdict change nothing. Only pairs with one game in each seat are
    evidence, so a bot gains nothing by leaving before its return game.
    """
    # These shares of 1/2, 1/6, 1/12 and so on add up to 1.
    lower, upper = llr_bounds(FALSE_WINS / (match.attempt * (match.attempt + 1)), MISSED_LEADS)
    score, pairs, won = Score(), [0] * 5, None
    unpaired = deque[float](), deque[float]()
    for seat, points in games:
        score.add(points)
        unpaired[seat].append(points)
        if all(unpaired):
            pairs[round(2 * sum(each.popleft() for each in unpaired))] += 1
            if sum(pairs) >= MIN_PAIRS and not lower < (lead := _evidence(*pairs)) < upper:
                won = lead >= upper
                break
        if score.played >= MOST_GAMES:
            won = False
            break
    return match._replace(wins=score.wins, draws=score.draws, losses=score.losses, won=won)


@functools.lru_cache(maxsize=10_000)  # a match is gone through again after each of its games
def _evidence(*pairs: int) -> float:
    return evidence_of_lead(pairs, LEAD_ELO)
