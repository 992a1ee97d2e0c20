"""A game's record as rows of training data: one for each move that a bot chose."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.games.dots import Dots
from arena.learn.encoding import observations_of
from arena.learn.numbering import Numbering, numbering_of
from arena.records.record import GameRecord

Columns = dict[str, NDArray[Any]]
"""Arrays by name, all of one length."""


def numbering_of_game(record: GameRecord) -> Numbering:
    columns, rows = Dots().check_settings(record.settings)["dots"]
    return numbering_of(columns - 1, rows - 1)


def chosen_moves(record: GameRecord, bot: str | None) -> list[int]:
    """The places, from 0, of the moves that `bot` chose, or that either did. Not an opening's."""
    seats = [seat for seat, player in enumerate(record.players) if bot in (None, player.name)]
    return [at for at, move in enumerate(record.moves) if move.seat in seats and not move.opening]


def examples_of(record: GameRecord, chosen: list[int]) -> Columns:
    """The chosen moves of a completed game, each as its mover saw it."""
    numbering, at = numbering_of_game(record), np.array(chosen, np.int16)
    actions = np.array([numbering.action_of(move.move) for move in record.moves], np.int64)
    seats = np.array([move.seat for move in record.moves], np.int8)
    drawn_at = np.argsort(actions)
    taken_at = drawn_at[numbering.sides].max(axis=1)
    masks, is_taken = drawn_at >= at[:, None], taken_at < at[:, None]
    is_own = seats[taken_at] == seats[at, None]
    first, second = record.result.scores
    margins = np.where(seats[at] == 0, first - second, second - first)
    return {
        "observations": observations_of(masks, is_taken & is_own, is_taken & ~is_own),
        "masks": masks,
        "actions": actions[at],
        "outcomes": np.sign(margins).astype(np.float32),
        "margins": margins.astype(np.float32),
        "seats": seats[at],
        "game_ids": np.full(len(at), record.id, np.int64),
        "at": at,
    }


def exact_values_of(record: GameRecord, chosen: list[int], seconds: float) -> Columns:
    """What the solver proves about the chosen moves within `seconds`: NaN or -1 for the rest."""
    from arena.analysis.backwards import BackwardSearch  # only this needs the engine

    numbering, search = numbering_of_game(record), BackwardSearch(record, None, seconds)
    for _ in search.solve(seconds):
        pass
    moves = [search.moves[at] for at in chosen]
    best = [numbering.action_of(move.best) if move.best else -1 for move in moves]
    return {
        "values": np.array([move.before for move in moves], np.float32),
        "action_values": np.array([move.after for move in moves], np.float32),
        "best_actions": np.array(best, np.int64),
    }
