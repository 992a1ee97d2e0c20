"""What a term costs when nobody does anything: the ladder's games, and an idle server's processor.

The real pairing and ratings run on an injected clock, and dice decide each game. The ladder that
never rests is played until every rating has forgotten its first games, and its pace from then on
gives its games for the rest of the term.
"""

import argparse
import itertools
import math
import random
import sqlite3
import tempfile
import time
from collections import Counter, defaultdict, deque
from contextlib import closing
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from hosted import Server
from measuring import Targets
from placement import VERSIONS, fill

from arena.common.score import Score
from arena.competition.ladder import ladder as rules
from arena.competition.ladder.bosses import judged, open_match
from arena.competition.ladder.ratings import (
    NEWCOMER,
    REMEMBERED_GAMES,
    Leaderboard,
    Standing,
    anchors,
)
from arena.games import DEFAULT_GAME, find_game
from arena.packages.source import BotSource
from arena.ratings.elo import expected_score
from arena.ratings.track_record import Result, strength
from tests.support.competitions import FakeClock
from tests.support.simulated_ladder import house_of

TERM_SECONDS = 12 * 7 * 24 * 3600
GAME_SECONDS, CONCURRENCY = 1, 2
RATED_AGAIN_AFTER = 1.1
"""To save time, a bot is rated only when its games have grown so much, or by `RATED_EVERY`."""
RATED_EVERY = 50


class Term:
    """A class whose teams have each uploaded one bot, and then gone away."""

    def __init__(self, teams: int, seed: int) -> None:
        self.dice, self.clock, self.board = random.Random(seed), FakeClock(), Leaderboard()
        self.teams = {f"team{n}": self.dice.gauss(1400, 350) for n in range(teams)}
        self.fixed, house = anchors(game := find_game(DEFAULT_GAME)), house_of(game)
        listed = ((name, self.fixed[name]) for name in game.house_bots)
        self.board.update(Standing(n, "", e, e, e, e, Score()) for n, e in listed)
        self._boss_games: dict[tuple[str, int], list] = defaultdict(list)
        self._room = CONCURRENCY
        self.ladder = rules.Ladder(
            house, self.board, lambda _: self._room > 0, lambda _: True, self.clock
        )
        for name in self.teams:
            self.ladder.enter(name, "v1", BotSource(name, "upload", "", version="v1"))
        self.games, self.last_game = 0, 0.0
        self.played: Counter[str] = Counter()
        self._elo = self.teams | self.fixed
        self._results: dict[str, deque] = defaultdict(lambda: deque(maxlen=REMEMBERED_GAMES))

    def play(self, until_each_has: float = math.inf) -> None:
        """Play until then, or until the term is over or an hour has passed without a game."""
        while self.clock.now < min(TERM_SECONDS, self.last_game + 3600):
            self._room, due = CONCURRENCY, []
            for game in self.ladder.due_games([], lambda _: False):
                self._room -= 1
                due.append(game)
            self.clock.now += GAME_SECONDS
            for game in due:
                self._decide(game)
            if stale := [bot.name for game in due for bot in game.bots if self._is_stale(bot.name)]:
                self._rate(stale)
                if min(self.played[name] for name in self.teams) >= until_each_has:
                    break
        self._rate(list(self.teams))

    def share_in_order(self) -> float:
        """Of all pairs of teams, how many the leaderboard has the right way round."""
        ranked = [self.teams[name] for name in self.board.standings if name in self.teams]
        return mean(upper > lower for upper, lower in itertools.combinations(ranked, 2))

    def _decide(self, game: rules.LadderGame) -> None:
        first, second = (bot.name for bot in game.bots)
        points = float(self.dice.random() < expected_score(self._elo[first] - self._elo[second]))
        self._results[first].append((points, second))
        self._results[second].append((1 - points, first))
        for seat, (bot, other) in enumerate((game.bots, game.bots[::-1])):
            if other.level:
                self._boss_games[bot.name, other.level].append((seat, abs(seat - points)))
                self._judge(bot.name)
        self.played.update((first, second))
        self.games, self.last_game = self.games + 1, self.clock.now
        self.ladder.finish(game, counts=True)

    def _judge(self, name: str) -> None:
        matches = self.board.boss_matches.get(name, [])
        if match := open_match(matches, name, "v1"):
            now = judged(match, self._boss_games[name, match.level])
            self.board.boss_matches[name] = [*(each for each in matches if each != match), now]

    def _is_stale(self, name: str) -> bool:
        rated = self.board.standing(name, "v1").score.played
        enough = min(rated * RATED_AGAIN_AFTER, rated + RATED_EVERY)
        return name in self.teams and self.played[name] > enough

    def _rate(self, names: list[str]) -> None:
        for name in names:
            known = {n: self.board.standing(n, "v1") for n in self.teams}
            known |= {n: Standing(n, "", e, e, e, e, Score()) for n, e in self.fixed.items()}
            results = [
                Result("v1", points, other, known[other].estimate, known[other].deviation)
                for points, other in self._results[name]
            ]
            figures = strength(results, "v1", NEWCOMER)
            score = Score(self.played[name])
            self.board.update([Standing(name, "v1", *figures, score, len(results))])
        self.ladder.refresh(names)


def without_rest(teams: int, seed: int) -> tuple[float, float]:
    """Return the games in a term, and the share of pairs in order, if no rating ever settled."""
    with patch.multiple(rules, SETTLED_GAMES=math.inf, SETTLED_GAMES_IF_CLEAR=math.inf):
        term = Term(teams, seed)
        term.play(until_each_has=REMEMBERED_GAMES)
        games, began, shares = term.games, term.clock.now, []
        for each_has in (1.25, 1.5):
            term.play(until_each_has=each_has * REMEMBERED_GAMES)
            shares.append(term.share_in_order())
    pace = (term.games - games) / (term.clock.now - began)
    return games + pace * (TERM_SECONDS - began), mean(shares)


def idle_share(teams: int, seconds: float) -> float:
    """Return the share of a core that a real server's processes use, with all uploads settled."""
    with tempfile.TemporaryDirectory() as scratch:
        with Server(folder := Path(scratch)):
            pass
        fill(folder / "arena.db", 10 * VERSIONS * teams, teams)
        with closing(sqlite3.connect(folder / "arena.db")) as file, file:
            file.execute(
                "UPDATE standings SET wins = :games, losses = 0, rated_after = :games",
                {"games": rules.SETTLED_GAMES},
            )
        with Server(folder) as server:
            time.sleep(15)  # until its start is over
            before = _processor_seconds(server)
            time.sleep(seconds)
            return (_processor_seconds(server) - before) / seconds


def _processor_seconds(server: Server) -> float:
    return sum(sum(each.cpu_times()[:4]) for each in server.processes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--teams", type=int, default=100)
    parser.add_argument("--classes", type=int, default=4, help="each with strengths of its own")
    parser.add_argument("--idle", type=float, default=60, help="seconds to watch the server")
    options = parser.parse_args()
    targets, rows = Targets(), []
    for seed in range(options.classes):
        (term := Term(options.teams, seed)).play()
        own = term.games, term.share_in_order(), term.last_game / 86400
        rows.append((*own, *without_rest(options.teams, seed)))
    if rows:
        games, order, days, old_games, old_order = map(mean, zip(*rows, strict=True))
        figure = f"{games:,.0f} games in {days:.1f} days; without rest {old_games:,.0f} in a term"
        targets.report(f"{figure}: {games / old_games:.2%}", "under 2%", games < 0.02 * old_games)
        figure = f"Pairs of teams in the right order: {order:.2%}; without rest {old_order:.2%}"
        targets.report(figure, "within 0.2 points", order > old_order - 0.002)
    if options.idle:
        share = idle_share(options.teams, options.idle)
        targets.report(f"An idle server: {share:.2%} of a core", "under 1%", share < 0.01)
    targets.exit()


if __name__ == "__main__":
    main()
