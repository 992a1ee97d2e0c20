"""The word games through the real command, with real bot processes."""

import json
import os
from itertools import pairwise

import pytest

from arena.common import assets
from arena.records.record import GameRecord, states
from tests.support.command import arena_json, read_games, run_arena
from tests.support.words import seen_by_spectator

SPY = """
import json
from bots.{game} import greedy

def calculate_move(gamestate):
    with open({seen!r}, "a") as file:
        print(json.dumps(gamestate), file=file)
    return greedy.calculate_move(gamestate)
"""
COMMON_KEYS = {"IsMover", "ResponseDeadline", "GameStatus", "MyScore", "OppScore", "InvalidMove"}
COMMON_KEYS |= {"OpponentId", "GameId"}
OPTIONS = {"boggle": [], "scrabble": ["--rules", "standard"], "wordsearch": []}


class Match:
    """Two games of `random` against a greedy bot that keeps every gamestate it gets."""

    def __init__(self, game, folder):
        self.game, self.folder = game, folder
        (folder / "spy.py").write_text(SPY.format(game=game, seen=str(folder / "seen.jsonl")))
        options = ["--games", 2, "--seed", 5, "--move-time", 60, "--log", "log.jsonl"]
        self.results = arena_json(
            *("match", "random", "spy.py", "--game", game, "--concurrency", 1),
            *(options + OPTIONS[game]),
            cwd=folder,
        )
        self.games = read_games(folder / "log.jsonl")
        self.seen = list(map(json.loads, (folder / "seen.jsonl").read_text().splitlines()))


@pytest.fixture(scope="module")
def matches():
    return {}


@pytest.fixture
def match_of(matches, tmp_path_factory):
    def played_once(game):
        if game not in matches:
            matches[game] = Match(game, tmp_path_factory.mktemp(game))
        return matches[game]

    return played_once


@pytest.fixture(params=OPTIONS)
def match(request, match_of):
    return match_of(request.param)


def test_greedy_wins_both_games_by_play(match):
    best = match.results["standings"][0]
    assert (best["name"], best["wins"]) == ("spy", 2)
    assert [game["result"]["reason"] for game in match.games] == ["completed"] * 2


def test_each_game_has_a_fresh_seed_which_no_gamestate_holds(match):
    seeds = {game["seed"] for game in match.games}
    assert len(seeds) == 2
    assert not any(str(seed) in json.dumps(match.seen) for seed in seeds)
    assert all(gamestate.keys() >= COMMON_KEYS for gamestate in match.seen)


def test_a_log_replays_with_an_empty_asset_folder(match, tmp_path):
    environment = os.environ | {assets.FOLDER_VARIABLE: str(tmp_path / "empty")}
    text = run_arena("replay", "log.jsonl", cwd=match.folder, env=environment).stdout
    scores = match.games[-1]["result"]["scores"]
    assert f"spy wins {max(scores)}-{min(scores)}." in text
    assert not (tmp_path / "empty").exists()


@pytest.mark.parametrize(
    ("game", "own_keys"),
    [("boggle", {"Board", "MinLength", "WordList"}), ("wordsearch", {"Grid", "Words"})],
)
def test_the_second_seat_learns_nothing_of_the_first_ones_answers(match_of, game, own_keys):
    as_second, as_first = match_of(game).seen
    assert as_second.keys() == as_first.keys() == COMMON_KEYS | own_keys
    assert (as_second["MyScore"], as_second["OppScore"]) == (0, 0)


@pytest.mark.parametrize("game", ["boggle", "wordsearch"])
def test_a_spectator_cannot_tell_two_games_apart_until_they_end(match_of, game):
    first, second = (
        [seen_by_spectator(state) for state in states(GameRecord.model_validate(record))]
        for record in match_of(game).games
    )
    assert [one == other for one, other in zip(first, second, strict=True)] == [True, True, False]


def test_standard_scrabble_hides_the_racks_until_the_end(match_of):
    match = match_of("scrabble")
    assert {gamestate["OppRack"] for gamestate in match.seen} == {None}
    racks = [state.view()["racks"] for state in states(GameRecord.model_validate(match.games[0]))]
    assert [before != after for before, after in pairwise(racks)].index(True) == len(racks) - 2
    assert racks[0] == [None, None]


def test_bots_get_the_referees_own_list_and_wrong_words_are_logged(tmp_path):
    (tmp_path / "list.txt").write_text("atre\nsmart\n")
    (tmp_path / "guess.py").write_text("def calculate_move(_):\n    return ['smart', 'drab']\n")
    options = ["--board", "ATRE/SNAR/UMBD/DANE", "--words", "list.txt", "--log", "log.jsonl"]
    match = ["match", "greedy", "guess.py", "--game", "boggle", "--games", 1, "--move-time", 60]
    run_arena(*match, *options, cwd=tmp_path)
    [game] = read_games(tmp_path / "log.jsonl")
    assert game["settings"]["words"] == assets.digest_of(b"ATRE\nSMART\n")
    greedy = [player["name"] for player in game["players"]].index("greedy")
    assert game["moves"][greedy]["move"] == ["ATRE", "SMART"]
    assert game["moves"][1 - greedy]["notes"] == {"wrong": {"DRAB": "is not in the word list"}}
    assert (game["result"]["winner"], sum(game["result"]["scores"])) == (greedy, 1)
