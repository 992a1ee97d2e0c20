import itertools
import random
import time

import pytest

from arena.common.errors import InvalidMove
from arena.games.scrabble import Scrabble
from arena.games.scrabble.board import check_placement, score_of, spelling, words_made
from arena.games.scrabble.tiles import tile_for, without
from arena.games.words import lists
from bots.scrabble import find_plays, greedy, strategist
from tests.support.words import gamestate_for, play_out, stored

GAME = Scrabble()
SMALL = "AT AS TA EA ATE EAT TEA SEA SET SEAT EAST TEST TASTE STATE TEASE ESTATE TESTATES"
RACKS = ["AEESTTT", "?AESTTQ", "??AESTT", "AS", "?"]


def brute_force(state, rack):
    """Lay each word on each square, with each choice of blanks, and ask the referee's rules."""
    best, listed = {}, SMALL.split()
    ways = itertools.product(listed, range(15), range(15), [(1, 0), (0, 1)])
    for word, x, y, (dx, dy) in ways:
        laid = {(x + i * dx, y + i * dy): letter for i, letter in enumerate(word)}
        new = {square: letter for square, letter in laid.items() if square not in state.board}
        if not new or not (near(state.board, new) or (7, 7) in new):
            continue
        try:
            check_placement(state.board, new, start_on_centre=state.rules.start_on_centre)
        except InvalidMove:
            continue
        if all(spelling(made).upper() in listed for made in words_made(state.board, new)):
            for tiles in with_blanks(new, rack):
                key, score = frozenset(new.items()), score_of(words_made(state.board, tiles), tiles)
                best[key] = max(score, best.get(key, 0))
    return best


def near(board, new):
    return any((x + dx, y + dy) in board for x, y in new for dx in (-1, 0, 1) for dy in (-1, 0, 1))


def with_blanks(new, rack):
    for number in range(rack.count("?") + 1):
        for blanks in itertools.combinations(new, number):
            tiles = new | {square: new[square].lower() for square in blanks}
            if len(without(rack, "".join(map(tile_for, tiles.values())))) == len(rack) - len(new):
                yield tiles


@pytest.mark.parametrize(("rules", "seed"), [("open", 1), ("standard", 2)])
def test_the_generator_equals_brute_force(rules, seed):
    state = GAME.new_state(GAME.check_settings({"rules": rules, "words": stored(SMALL)}), seed)
    chance, compared = random.Random(seed), 0
    for rack in RACKS * 2:
        state.racks[state.mover] = rack
        plays = find_plays(gamestate_for(state, state.mover))
        found = {frozenset(((x, y), c.upper()) for x, y, c in p.tiles): p.score for p in plays}
        assert len(found) == len(plays)
        assert found == brute_force(state, rack)
        compared += len(plays)
        if plays:
            play = max(chance.sample(plays, min(3, len(plays))), key=lambda play: len(play.tiles))
            state.play(play.move)
            assert state.turns[-1].score == play.score
    assert compared > 200


def test_every_play_of_a_real_game_has_the_referees_score():
    state = GAME.new_state(GAME.settings_from_options({}), 5)
    words = lists.load(lists.store(None))
    while state.mover is not None:
        gamestate = gamestate_for(state, state.mover)
        plays = find_plays(gamestate)
        for play in plays[:: 1 + len(plays) // 100]:
            new = {(x, y): letter for x, y, letter in play.tiles}
            made = words_made(state.board, new)
            assert all(spelling(word).upper() in words for word in made)
            assert score_of(made, new) == play.score
            assert without(gamestate["Rack"], "".join(map(tile_for, new.values()))) == play.kept
        state.play(greedy.calculate_move(gamestate))
        assert state.turns[-1].score == max((play.score for play in plays), default=0)


def opening(rack, rules="standard"):
    state = GAME.new_state(GAME.settings_from_options({"rules": rules}), 1)
    return gamestate_for(state, 0) | {"Rack": rack}


def test_the_generator_stops_short_when_time_is_up():
    gamestate = opening("??AERST")
    hurried = find_plays(gamestate | {"ResponseDeadline": time.time() * 1000})
    assert 0 < len(hurried) < len(find_plays(gamestate)) / 4


def test_a_rack_that_spells_nothing_is_dumped_or_passed():
    assert greedy.calculate_move(opening("QVVWWXZ")) == {"action": "dump"}
    assert greedy.calculate_move(opening("QVVWWXZ") | {"BagSize": 6}) == {"action": "pass"}


def test_the_strategist_keeps_a_blank_that_greedy_spends():
    gamestate = opening("?FIOOXY")
    assert any(c.islower() for _, _, c in greedy.calculate_move(gamestate)["tiles"])
    assert not any(c.islower() for _, _, c in strategist.calculate_move(gamestate)["tiles"])


def test_the_strategist_exchanges_a_poor_rack():
    move = strategist.calculate_move(opening("IIISUUU"))
    assert move["action"] == "exchange"
    assert "S" not in move["tiles"]


def test_the_strategist_ends_a_game_only_when_it_leads():
    gamestate = opening("AEINRST") | {"Passes": 1}
    assert strategist.calculate_move(gamestate | {"MyScore": 50}) == {"action": "pass"}
    assert strategist.calculate_move(gamestate | {"OppScore": 50})["action"] == "play"


@pytest.mark.parametrize("rules", ["classroom", "standard"])
def test_the_strategist_beats_random(rules):
    random.seed(1)
    settings = GAME.settings_from_options({"rules": rules})
    assert play_out(GAME, settings, 1, ["strategist", "random"])[0].winner() == 0
