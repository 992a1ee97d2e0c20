"""The bots that `arena new` writes."""

import importlib
import random
import time

import pytest

import arena
from arena.games import GAMES
from bots import Board, reporting
from bots.starters import alphabeta, mcts
from tests.support.words import gamestate_for


def scores_against_itself(game, options, seed):
    """Any invalid move raises."""
    calculate_move = importlib.import_module(game.starter).calculate_move
    random.seed(seed)
    for settings in game.settings_to_try(game.settings_from_options(options)):
        state = game.new_state(settings, seed)
        while state.mover is not None:
            played = state.play(calculate_move(gamestate_for(state, state.mover)))
        yield state.scores, played.move


def test_the_dots_starter_finishes_every_board_of_the_check():
    boxes = [sum(scores) for scores, _ in scores_against_itself(GAMES["dots"], {}, 1)]
    assert boxes == [25, 18, 18, 1]


def test_the_boggle_starter_reads_along_the_rows():
    [(_, words)] = scores_against_itself(GAMES["boggle"], {"board": "qitx/zzzz/word/zzzz"}, 1)
    assert words == ["QUIT", "WORD"]


@pytest.mark.parametrize("name", ["scrabble", "wordsearch"])
def test_a_starter_scores(name):
    [(scores, _)] = scores_against_itself(GAMES[name], {}, 1)
    assert min(scores) > 0


def exact_margin(board, known):
    """The final margin for the side to move, by trying everything."""
    if board.key not in known:
        mover, margins = board.turn, []
        for move in board.legal_moves():
            board.push(move)
            margins.append(exact_margin(board, known) * (1 if board.turn == mover else -1))
            board.pop()
        known[board.key] = max(margins, default=board.lead)
    return known[board.key]


def late_positions(left):
    for seed in range(12):
        game = arena.play("random", "safe-move", boxes="3x2", seed=seed)
        yield game.gamestate(17 - left) | {"ResponseDeadline": (time.time() + 600) * 1000}


def margin_after(line, board, known):
    board.push(line)
    return exact_margin(board, known) * (1 if board.turn == 0 else -1)


def test_alphabeta_finds_the_exact_value_and_a_move_that_keeps_it():
    for gamestate in late_positions(9):
        line, known = alphabeta.calculate_move(gamestate), {}
        best = exact_margin(Board(gamestate), known)
        assert reporting.take()["value"] == margin_after(line, Board(gamestate), known) == best


def test_mcts_finds_a_best_move_near_the_end(monkeypatch):
    monkeypatch.setattr(mcts, "NODES", 600)
    monkeypatch.setattr(mcts, "moves_to_try", Board.legal_moves)
    random.seed(1)
    for gamestate in late_positions(6):
        line, known = mcts.calculate_move(gamestate), {}
        assert margin_after(line, Board(gamestate), known) == exact_margin(Board(gamestate), known)


@pytest.mark.parametrize("boxes", ["1x1", "30x30"])
@pytest.mark.parametrize("starter", [alphabeta, mcts])
def test_a_searching_starter_stops_at_the_deadline_with_a_legal_move(starter, boxes):
    state = GAMES["dots"].new_state(GAMES["dots"].settings_from_options({"boxes": boxes}), 0)
    state.play(starter.calculate_move(gamestate_for(state, 0) | {"ResponseDeadline": 0}))
    assert state.mover == 1
