"""What a store does alike in SQLite and in PostgreSQL."""

import ast
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import arena
from arena.common.errors import StoreError
from arena.storage.rows import PeopleChange, PeopleRows, Team, Upload
from arena.storage.store import Store
from tests.support.command import ROOT
from tests.support.competitions import add_teams
from tests.support.stores import execute

GAME = arena.play("random", "greedy", boxes="2x2", seed=1)


@pytest.fixture
def store(location):
    with Store(location, create=True) as store:
        store.games.add([GAME])
        yield store


def test_a_game_is_committed_once_and_a_second_try_takes_its_whole_batch_back(store):
    with pytest.raises(StoreError, match=r"(?i)unique"):
        store.games.add([GAME.model_copy(update={"id": 2}), GAME])
    assert list(store.games.log_lines()) == [GAME.to_json()]


def test_a_missing_game_is_named_and_ids_are_compared_with_numbers_of_any_size(store):
    for game_id in (2, 10**30):
        with pytest.raises(StoreError, match=f"holds no game {game_id}"):
            store.games.record(game_id)
    for before, found in [(10**20, [1]), (2, [1]), (1, []), (-(10**20), [])]:
        assert [game.id for game in store.games.summaries(9, None, None, before)] == found


def test_a_newer_store_is_refused_with_the_name_of_its_release(store):
    execute(store.location, "UPDATE alembic_version SET version_num = '99'")
    execute(store.location, "UPDATE written_by SET release = '7.1.0'")
    with pytest.raises(StoreError, match=r"was written by a newer Dots Arena 7\.1\.0\."):
        Store(store.location)


def test_another_programs_tables_are_left_alone(location):
    execute(location, "CREATE TABLE games (name TEXT)")
    with pytest.raises(StoreError, match=r"is not a Dots Arena store|another program's tables"):
        Store(location, create=True)


def test_commands_that_make_a_store_and_write_to_it_together_take_turns(location):
    def work(_):
        with Store(location, create=True) as store:
            saved = {store.competitions.save(f"c{n}", {}, {}) for n in range(10)}
            return store.games.reserve_ids(1).start, saved

    with ThreadPoolExecutor(4) as pool:
        ids, saved = zip(*pool.map(work, range(4)), strict=True)
    assert sorted(ids) == [1, 2, 3, 4]
    assert saved == ({(n, n) for n in range(1, 11)},) * 4


def test_any_text_is_kept(store):
    store.competitions.save("c", {}, {})
    add_teams(store, 1, "red")
    kept = {text: text for text in ("a\0b", "\uffff0\uffff1\uffff\0", "\U0001f600 100% :x")}
    for given, back in (kept | {"a\udc80b": "a?b"}).items():
        upload = Upload(0, "red", given, "", "hash", "bot.py", 1, "failed", given)
        store.entries.add_upload(1, upload, b"\0")
        assert [each.problem for each in store.entries.uploads(1, version=given)] == [back]
    assert store.games.summaries(9, "\0", None, None) == []


def test_names_sort_by_their_bytes_and_are_unique_in_any_case(store):
    store.competitions.save("c", {}, {})
    add_teams(store, 1, "b", "_", "C", "a-z", "ab")
    assert [team.name for team in store.people.load(1).teams] == ["C", "_", "a-z", "ab", "b"]
    with pytest.raises(StoreError, match=r"(?i)unique"):
        store.people.save(1, PeopleChange(PeopleRows(teams=[Team("t", "B")]), PeopleRows(), [], {}))


def test_a_ladder_is_known_by_settings_of_any_length(store):
    settings = {"words": random.Random(1).randbytes(20_000).hex()}
    assert store.competitions.save("c", {}, settings) == store.competitions.save("c", {}, settings)


def test_the_standing_with_the_greatest_share_of_unrated_games_comes_first(store):
    store.competitions.save("c", {}, {})
    for name, rated_after, last_game in [("nine", 9, 3), ("one", 1, 1), ("five", 5, 2)]:
        columns = "ladder, name, version, wins, draws, losses, rated_after, counted, last_game"
        row = 1, name, "", 10, 0, 0, rated_after, 0, last_game
        execute(store.location, f"INSERT INTO standings ({columns}) VALUES {row}")
    assert [each.name for each in store.ladders.stale(1, 9)] == ["one", "five", "nine"]
    assert type(store.ladders.scores(1, ["one"])["one"].wins) is int


def test_every_query_that_writes_is_tried_again_after_a_restart():
    writers = {
        f"{path.name}: {function.name}": list(map(ast.unparse, function.decorator_list))
        for path in (ROOT / "arena" / "storage").glob("*.py")
        for function in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(function, ast.FunctionDef)
        and "database.transaction()" in ast.unparse(function)
    }
    assert "games.py: add" in writers
    assert [name for name, decorators in writers.items() if "retried" not in decorators] == []
