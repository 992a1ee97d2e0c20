"""`bots.Board`, against the arena's rules, the helpers and OpenSpiel."""

import copy
import doctest
import itertools
import pickle
import random
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest

import bots.board
from arena.games import GAMES
from arena.learn import move_of
from arena.packages.discovery import find_each
from bots import Board, doesCompleteSquare, find_chains, findLegalMoves, is_safe
from tests.support.learning import BOARDS, Oracle
from tests.support.words import gamestate_for


def positions(boxes, games=6):
    """Yield the rules' state and a board that follows it. Half the games keep to safe lines."""
    for seed in range(games):
        rng, board = random.Random(seed), Board(boxes=boxes)
        state = GAMES["dots"].new_state({"dots": [boxes[0] + 1, boxes[1] + 1]}, 0)
        yield state, board
        while not board.is_over:
            move = rng.choice((seed % 2 and board.safe_moves()) or board.legal_moves())
            state.play(board.line(move))
            board.push(move)
            yield state, board


@pytest.mark.parametrize("boxes", BOARDS, ids=str)
def test_it_follows_the_rules_and_agrees_with_the_helpers(boxes):
    for state, board in positions(boxes):
        assert (board.scores, board.is_over) == (tuple(state.scores), state.mover is None)
        assert board.is_over or board.turn == state.mover
        gamestate = gamestate_for(state, 0)
        lines, squares = findLegalMoves(gamestate["Grid"]), gamestate["Squares"]
        assert sorted(map(board.line, board.legal_moves())) == sorted(lines)
        for moves, has in ((board.captures(), doesCompleteSquare), (board.safe_moves(), is_safe)):
            assert moves == sorted(board.move(line) for line in lines if has(line, squares))
        drawing = ["".join(piece for piece, _ in row).rstrip() for row in state.draw()]
        expected = "\n".join(drawing).replace("=", "-").replace("#", "|")
        assert str(board).rpartition("\n")[0] == expected


@pytest.mark.parametrize("boxes", BOARDS, ids=str)
def test_its_chains_are_those_of_find_chains_and_run_from_end_to_end(boxes):
    def facts(chain, lines):
        return len(chain), sorted(chain.boxes), sorted(lines), chain.is_open, chain.is_loop

    for state, board in positions(boxes, games=20):
        expected = find_chains(gamestate_for(state, 0)["Squares"])
        chains = board.chains()
        found = [facts(chain, map(board.line, chain.lines)) for chain in chains]
        assert sorted(found) == sorted(facts(chain, chain.lines) for chain in expected)
        assert list(map(len, chains)) == sorted(map(len, chains))
        for chain in chains:
            twin = board.copy()
            for move in chain.lines:
                assert (move in twin.captures()) >= (chain.is_open or move != chain.lines[0])
                twin.push(move)


@pytest.mark.parametrize("boxes", BOARDS, ids=str)
def test_it_agrees_with_open_spiel_and_pop_undoes_every_push(boxes):
    for seed in range(5):
        rng, board, oracle, before = random.Random(seed), Board(boxes=boxes), Oracle(*boxes), []
        while not oracle.state.is_terminal():
            assert board.legal_moves() == oracle.state.legal_actions()
            assert board.turn == oracle.state.current_player()
            assert board.lead == oracle.lead(board.turn)
            move = rng.choice(board.legal_moves())
            before.append((board.key, str(board), move))
            board.push(move)
            oracle.state.apply_action(move)
        assert board.is_over and board.playout() == oracle.state.returns()[board.turn]
        for key, text, move in reversed(before):
            assert (board.pop(), board.key, str(board)) == (move, key, text)


def test_a_gamestate_is_seen_from_its_owners_side():
    for state, followed in positions((3, 2)):
        for seat in (0, 1):
            gamestate = gamestate_for(state, seat) | {"IsMover": state.mover == seat}
            board = Board(gamestate)
            assert board.scores == (state.scores[seat], state.scores[1 - seat])
            assert (board.turn == 0, board.boxes) == (state.mover == seat, (3, 2))
            assert board.open_lines == followed.open_lines
            assert all(board.line(move) == move_of(move, gamestate) for move in range(17))
        assert str(Board(gamestate_for(state, 0) | {"IsMover": state.mover == 0})) == str(followed)


def test_playouts_are_spread_as_every_order_of_the_lines_is():
    board, exact = Board(boxes=(2, 2)), Counter()
    for move in (0, 2, 6, 7, 4, 1):
        board.push(move)
    for order in itertools.permutations(board.legal_moves()):
        twin = board.copy()
        for move in order:
            twin.push(move)
        exact[twin.lead if twin.turn == board.turn else -twin.lead] += 1 / 720
    key = board.key
    random.seed(1)
    margins = [board.playout() for _ in range(5000)]
    assert {m: n / 5000 for m, n in Counter(margins).items()} == pytest.approx(exact, abs=0.02)
    random.seed(1)
    assert [board.playout() for _ in range(50)] == margins[:50] and board.key == key


def test_a_key_tells_positions_apart_but_not_the_ways_to_them():
    def after(*moves):
        board = Board(boxes=(2, 1))
        for move in moves:
            board.push(move)
        return board

    assert after(0, 1, 2).key == after(2, 0, 1).key != after(0, 1, 3).key
    one, other = after(0, 2, 4, 5, 1), after(1, 0, 2, 4, 5)
    assert one.open_lines == other.open_lines and len({one.key, other.key}) == 2


@pytest.mark.parametrize(
    "duplicate", [Board.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_goes_its_own_way(duplicate):
    board = Board(boxes=(1, 1))
    board.push(2)
    twin = duplicate(board)
    twin.push(0)
    assert (board.legal_moves(), twin.pop(), twin.pop(), board.pop()) == ([0, 1, 3], 0, 2, 2)


@pytest.mark.parametrize(
    "move", [1, np.int64(1), [[1, 0], [2, 0]], ((2, 0), (1, 0)), np.array([[1, 0], [2, 0]])]
)
def test_a_move_may_have_any_of_its_forms(move):
    board = Board()
    board.push(move)
    assert (board.pop(), board.move(move), board.line(move)) == (1, 1, [[1, 0], [2, 0]])


@pytest.mark.parametrize("move", [0, -1, 60, 1.5, None, "1", [], [[0, 0], [1, 1]], [0, 1]], ids=str)
def test_an_illegal_move_is_refused_and_changes_nothing(move):
    board = Board()
    board.push(0)
    key = board.key
    with pytest.raises(ValueError, match="already drawn" if move == 0 else "from 0 to 59"):
        board.push(move)
    assert (board.key, board.pop()) == (key, 0)
    with pytest.raises(IndexError, match="no move to take back"):
        board.pop()


def test_a_wrong_argument_is_named():
    for boxes in ((0, 3), (31, 1), "5x5", 5):
        with pytest.raises(ValueError, match=r"like \(5, 5\)"):
            Board(boxes=boxes)
    for gamestate in ((5, 5), {}, [[[0, 0], [1, 0], -1]]):
        with pytest.raises(TypeError, match="whole gamestate"):
            Board(gamestate)
    with pytest.raises(TypeError, match="not both"):
        Board({}, boxes=(1, 1))


def test_its_picture_numbers_the_open_lines_and_marks_the_boxes():
    board = Board(boxes=(2, 1))
    for move in (0, 2, 4, 5):
        board.push(move)
    assert list(ElementTree.fromstring(board._repr_svg_()).itertext()) == ["B", "1", "3", "6"]


def test_its_examples_run():
    failed, tried = doctest.testmod(bots.board)
    assert tried and not failed


def test_it_is_loaded_only_on_use_and_needs_only_the_standard_library():
    code = """if True:
        import sys
        before = set(sys.modules)
        from bots import *
        import bots.chain_analysis, bots.greedy, bots.random_move, bots.safe_move
        assert "bots.board" not in sys.modules and "Board" not in globals()
        str(bots.Board())
        loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
        assert loaded - sys.stdlib_module_names == {"bots"}
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_house_bots_keep_the_versions_under_which_their_games_are_stored():
    versions = {"random": "60caed95", "greedy": "e065db49", "safe-move": "618c8b18"}
    versions["chain-analysis"] = "67498ef9"
    assert {bot.name: bot.version for bot in find_each([*versions], GAMES["dots"])} == versions
