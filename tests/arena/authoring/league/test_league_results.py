"""Which stored games count in a league."""

from pathlib import Path

import pytest

from arena.authoring.league.league import League, LeagueOptions
from arena.authoring.league.table import better_than_present, notes_on, rows_of
from arena.records.record import GameRecord
from arena.storage.store import Store
from arena.tournament.kinds import MATCH, PUZZLES
from arena.tournament.stages import Pairing, Rules, Stage
from arena.tournament.stored import StoredTournament
from tests.support.versions import edited, find

OPTIONS = LeagueOptions(games=0)


@pytest.fixture
def store(tmp_path, monkeypatch, location):
    monkeypatch.chdir(tmp_path)
    edited(Path("mybot.py"), "one", "two", db=location)
    with Store(location) as store:
        yield store


def add_match(store, winner, loser, games, seed=0, crash=None, **changes):
    """Store a match that the first bot wins throughout, by default with the league's settings."""
    bots = find(winner, loser, db=store.location)
    update = {"kind": MATCH, "bots": bots, "rules": Rules(games=games), **changes}
    stored = StoredTournament.create(store, OPTIONS.plan(["greedy"]).model_copy(update=update))
    _, first = stored.add_stage(0, Stage((Pairing(*stored.plan.names, games, 1),)))
    players = [{"name": bot.name, "version": bot.version} for bot in bots]
    ending = {"reason": "completed"}
    if crash:
        ending = {"reason": "crash", "forfeits": [{"seat": 1, "reason": "crash", **crash}]}
    records = [
        GameRecord(
            format=1,
            id=first + at,
            tournament=stored.id,
            settings={},
            seed=seed + at,
            players=players,
            moves=[],
            result={"scores": (at + 1, 0), "winner": 0, **ending},
        )
        for at in range(games)
    ]
    store.games.add(records)


def league_in(store):
    return League(store, OPTIONS.plan(["mybot.py"]), OPTIONS)


def test_games_against_others_order_the_versions_and_a_replayed_game_counts_once(store):
    add_match(store, "mybot.py@previous", "greedy", 30)
    add_match(store, "greedy", "anything=mybot.py", 30)
    add_match(store, "greedy", "mybot.py", 30)
    add_match(store, "mybot.py", "mybot.py", 4)
    league = league_in(store)
    old, greedy, new = rows = rows_of(league)
    assert league.results.games == 60
    assert [(row.rank, row.score.wins, row.member.is_present) for row in rows] == [
        (1, 30, False),
        (None, 30, False),
        (2, 0, True),
    ]
    assert (greedy.name, new.name) == ("greedy", f"mybot@{new.version}")
    assert list(better_than_present(league, rows)) == [(old, new)]
    assert not league.unsure()


def test_only_games_with_the_leagues_settings_count(store):
    usual = OPTIONS.plan(["greedy"]).settings
    slower = usual | {"move_ms": 2000}
    for seed, changes in enumerate(
        [{"settings": slower}, {"clocks": {"greedy": 5}}, {"kind": PUZZLES}]
    ):
        add_match(store, "mybot.py", "greedy", 2, 10 * seed, **changes)
    add_match(store, "mybot.py", "greedy", 6, 100, settings=slower, boards=[slower, usual])
    add_match(store, "mybot.py", "greedy", 1, 200, opening=0)
    league = league_in(store)
    assert (league.results.games, league.results.unlike) == (2 + 1, 6 + 4)
    unsettled, left_out = notes_on(league, rows_of(league))[-2:]
    assert "Leave out --games 0" in unsettled and "2 s a move" in left_out


def test_a_crash_is_a_loss_unless_the_bot_did_not_load_or_lacked_a_library(store):
    add_match(store, "greedy", "mybot.py", 1, 0, {"detail": "KeyError: 3"})
    add_match(store, "greedy", "mybot.py", 2, 10, {"detail": "g++: not found", "loading": True})
    add_match(store, "mybot.py", "greedy", 4, 20, {"detail": "ModuleNotFoundError: No module"})
    league = league_in(store)
    [score] = (row.score for row in rows_of(league) if row.member.is_present)
    assert (score.wins, score.losses, score.forfeits) == (0, 1, 1)
    assert "Left out 6 games in which a bot did not load" in notes_on(league, rows_of(league))[-1]
