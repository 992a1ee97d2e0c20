"""`arena.games` and `arena.analyze`, and the rows and pictures of a game."""

import copy
import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import arena
import bots
from arena.storage.store import Store


def is_flat(rows):
    scalars = (int, float, str, bool, type(None))
    values = (value for row in rows for value in row.values())
    return all(type(each) in scalars for each in values) and len({tuple(row) for row in rows}) == 1


@pytest.fixture(scope="module")
def records():
    games = (arena.play("random", "greedy", boxes="2x2", seed=seed) for seed in range(12))
    return [game.model_copy(update={"id": number}) for number, game in enumerate(games, 1)]


@pytest.fixture
def stored(records):
    with Store(Path("arena.db"), create=True) as store:
        store.games.add(records)


def test_the_stores_games_are_a_list_that_stays_as_it_was(records, location, request, monkeypatch):
    with Store(location, create=True) as store:
        store.games.add(records[:11])
        is_file = isinstance(location, Path)
        games = arena.games(
            db=location.name if is_file else request.getfixturevalue("postgres_url")
        )
        store.games.add(records[11:])
    monkeypatch.chdir("..")
    assert [game.id for game in games] == [*range(1, 12)]
    assert (games[-1].id, [game.id for game in games[1:6:2]]) == (11, [2, 4, 6])
    with pytest.raises(IndexError):
        games[11]
    rows = games.rows()
    assert is_flat(rows) and (rows[3]["score0"], rows[3]["score1"]) == records[3].result.scores
    assert "11 games" in repr(games) and "And 1 more." in games._repr_html_()


def test_an_analysis_is_the_same_of_a_record_an_id_and_a_log(records, stored):
    Path("games.jsonl").write_text("\n".join(each.to_json() for each in records))
    analysis = arena.analyze(records[2])
    for same in (arena.analyze(3), arena.analyze("games.jsonl", index=3)):
        assert (same.id, same.margins, same.verdict) == (3, analysis.margins, analysis.verdict)
    assert arena.analyze().id == 12 and analysis.verdict in repr(analysis)
    rows = analysis.rows()
    assert is_flat(rows) and [row["cost"] for row in rows] == [move.cost for move in analysis.moves]
    solution = arena.solve(records[2].gamestate(4))
    assert solution.lines[rows[4]["best"]] == solution.value


def test_many_games_are_summed_up_and_a_stores_analyses_are_kept(records, stored):
    summary = arena.analyze(arena.games()[:4])
    assert summary.rows() == arena.analyze(each for each in records[:4]).rows()
    assert is_flat(summary.rows()) and [row["games"] for row in summary.rows()] == [4, 4]
    assert [each["id"] for each in summary.games] == [1, 2, 3, 4]
    assert "Mistakes in 4 games" in summary._repr_html_()
    with Store(Path("arena.db")) as store:
        assert store.games.analysis(4) and not store.games.analysis(5)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: arena.games("t9"), "no tournament t9"),
        (lambda: arena.games("none.jsonl"), "none.jsonl"),
        (lambda: arena.games(db="none.db"), "none.db. .* with db"),
        (lambda: arena.analyze([]), "no games"),
        (lambda: arena.analyze([1]), "1 is no game"),
        (lambda: arena.analyze(arena.games()[0].gamestate(0)), "is no game"),
        (lambda: arena.analyze(arena.games(), index=13), "Give an index from 1 to 12"),
        (lambda: arena.analyze(1, time="soon"), "time"),
    ],
)
def test_a_mistake_is_named(stored, call, cause):
    with pytest.raises(arena.ArenaError, match=cause):
        call()


@pytest.mark.parametrize("game", ["dots", "boggle"])
def test_a_game_has_a_flat_row_for_each_move_and_gamestates_with_pictures(game):
    record = arena.play("random", "random", game=game, seed=1)
    record.moves[1].report = {"depth": 3}
    rows = record.rows()
    assert is_flat(rows) and [row["report_depth"] for row in rows[:2]] == [None, 3]
    assert (rows[-1]["score0"], rows[-1]["score1"]) == record.result.scores
    assert ElementTree.fromstring(record.gamestate(1)._repr_svg_()).tag.endswith("svg")


def test_a_gamestate_is_a_plain_dictionary_to_a_bot(records):
    gamestate = records[0].gamestate(5)
    assert gamestate == json.loads(json.dumps(gamestate)) and repr(gamestate).startswith("{'")
    assert type(copy.deepcopy(gamestate)) is type(pickle.loads(pickle.dumps(gamestate))) is dict
    assert gamestate._repr_svg_().count("<path") == 5
    gamestate.update(bots.state_after(records[0].moves[5], gamestate))
    assert gamestate._repr_svg_().count("<path") == 6
