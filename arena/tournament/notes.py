"""The sentences under a table: what its figures do not show, or cannot support."""

from collections.abc import Sequence
from itertools import pairwise

from arena.common.text import count, one_line
from arena.ratings.bradley_terry import Ratings
from arena.tournament.tiebreaks import Place

_MOST_NAMED = 4  # in one list; beyond that, places are easier to read than names


def on_stop(games: int) -> str:
    return f"Stopped after {count(games, 'game')}, before its end, so there is no winner."


def on_bans(names: Sequence[str]) -> str | None:
    if not names:
        return None
    return (
        f"Banned by the organiser, and so out of it and ranked last: {_listed(list(names))}. "
        "Games that were over by then stand, and the rest are forfeited or never paired."
    )


def on_neighbours(table: Sequence[Place], unclear: Sequence[bool]) -> str:
    """Say which neighbours cannot be told apart. `unclear[i]` is about rows i and i + 1."""
    runs: list[list[int]] = []  # the first and last place of each
    for index, close in enumerate(unclear):
        if close and index and unclear[index - 1]:
            runs[-1][1] += 1
        elif close:
            runs.append([index + 1, index + 2])
    if not runs:
        return "Every bot can be told apart from its neighbours, with 95% confidence."
    if sum(unclear) <= _MOST_NAMED:
        pairs = [
            f"{one_line(table[index].name)} and {one_line(table[index + 1].name)}"
            for index, close in enumerate(unclear)
            if close
        ]
        if len(pairs) == 1:
            return f"{pairs[0]} cannot yet be told apart, with 95% confidence."
        return f"These cannot yet be told apart, with 95% confidence: {'; '.join(pairs)}."
    if all(unclear):
        where = "anywhere in the table"
    else:
        where = "in places " + _listed([f"{first}-{last}" for first, last in runs])
    return f"Neighbours cannot yet be told apart, with 95% confidence, {where}."


def on_upsets(table: Sequence[Place], ratings: Ratings) -> str | None:
    """Name the neighbours whom the format puts in one order, and the ratings in the other."""
    upsets = [
        f"{one_line(lower.name)} over {one_line(upper.name)}"
        for upper, lower in pairwise(table)
        if upper.rank < lower.rank
        and upper.name in ratings
        and lower.name in ratings
        and ratings.difference(lower.name, upper.name).low > 0
    ]
    if not upsets:
        return None
    if len(upsets) > _MOST_NAMED:
        upsets[_MOST_NAMED:] = [f"{len(upsets) - _MOST_NAMED} more"]
    return f"Against the order of the table, the ratings clearly favour {_listed(upsets)}."


def on_repeats(repeated: int, games: int) -> str | None:
    if not repeated:
        return None
    return (
        f"{repeated:,} of the {count(games, 'game')} repeated another move for move. Identical "
        "games count once in the intervals; use --opening 4 to start from varied positions."
    )


def on_starvation(starved: int, games: int) -> str | None:
    if not starved:
        return None
    return (
        f"A busy machine affected {starved:,} of the {count(games, 'game')}: other programs took "
        "over a tenth of a bot's time. That costs no timeout, but a bot that thinks until its "
        "deadline plays worse. Close other programs, or lower --concurrency."
    )


def on_double_forfeits(games: int) -> str | None:
    if not games:
        return None
    return f"Both bots forfeited {count(games, 'game')}: a loss for each, and unrated."


def on_bye(points: float, games: int) -> str:
    if not points:
        return "A bye takes a top seed into the second round, and is worth no points."
    how = "winning" if points == games else "drawing"
    return (
        f"A bye is worth {points:,g} {'point' if points == 1 else 'points'}, as much as {how} "
        "every game of a round. It is not rated."
    )


def _listed(items: list[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
