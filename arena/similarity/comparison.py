"""From the BOT arguments that a user typed to the pairs that are alike."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from arena.common.errors import ArenaError
from arena.games.base import Game
from arena.packages.discovery import find_bots
from arena.similarity.ranking import Ranking, rank
from arena.similarity.sources import read_given, read_submissions


def compare_bots(
    arguments: Sequence[str],
    starters: Sequence[str],
    game: Game,
    min_share: float,
    on_read: Callable[[int], object] = lambda total: None,
) -> Ranking:
    """`on_read` is called after each bot, with the number of them."""
    given = read_given(starters, game)
    found = find_bots(arguments, game)
    submissions, unread = read_submissions(found.bots)
    if len(submissions) < 2:
        raise ArenaError(
            "There are not two bots to compare, house bots aside. "
            "Give a class's folder or zip, or several bots."
        )
    ranking = rank(submissions, given, min_share, lambda: on_read(len(submissions)))
    return replace(ranking, skipped=[*found.skipped, *unread, *ranking.skipped])
