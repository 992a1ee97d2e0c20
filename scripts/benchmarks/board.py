"""`bots.Board` on 5x5 boxes, against the helpers and OpenSpiel, in processor time."""

import random
from collections.abc import Callable

import pyspiel
from measuring import Targets, rates_in_turn

import arena
from bots import Board, Gamestate, findLegalMoves, state_after

GAME = pyspiel.load_game("dots_and_boxes", {"num_rows": 5, "num_cols": 5})


def walk_board(board: Board, depth: int) -> int:
    """Visit every position within `depth` lines, and count them."""
    moves = board.legal_moves()
    nodes = len(moves)
    for move in moves:
        board.push(move)
        if depth > 1:
            nodes += walk_board(board, depth - 1)
        board.pop()
    return nodes


def walk_gamestate(gamestate: Gamestate, depth: int) -> int:
    moves = findLegalMoves(gamestate["Grid"])
    nodes = len(moves)
    for move in moves:
        after = state_after(move, gamestate)
        if depth > 1:
            nodes += walk_gamestate(after, depth - 1)
    return nodes


def open_spiel_playout() -> None:
    state = GAME.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
    state.returns()


def hundred(playout: Callable[[], object]) -> Callable[[], int]:
    return lambda: len([playout() for _ in range(100)])


def compare(name: str, ours: Callable[[], int], peer: Callable[[], int], least: int) -> None:
    rate, peers_rate = rates_in_turn({"ours": ours, "peer": peer}).values()
    figure = (
        f"{name}: {rate:,.0f} against {peers_rate:,.0f} a second, {rate / peers_rate:.1f} times"
    )
    targets.report(figure, f"{least} times", rate >= least * peers_rate)


targets = Targets()
game = arena.play("safe-move", "safe-move", seed=1)
for drawn in (0, 30):
    start = game.gamestate(drawn)
    compare(
        f"Nodes after {drawn} lines, push and pop against state_after",
        lambda start=start: walk_board(Board(start), 3),
        lambda start=start: walk_gamestate(start, 2),
        40,
    )
compare("Playouts against OpenSpiel's", hundred(Board().playout), hundred(open_spiel_playout), 2)
targets.exit()
