from pathlib import Path

import pytest

import arena
from arena.common.errors import ArenaError
from arena.competition.registry import Wanted, last_served, open_competitions
from arena.storage.rows import EntryChange, HostedGame
from tests.support.competitions import add_teams, settings_for


def from_file(name="course", **options):
    return Wanted(settings_for(name=name, **options), Path(f"/{name}.toml"))


def rate_a_game(store, competition):
    record = arena.play("random", "greedy", boxes="1x1")
    store.games.add_hosted([HostedGame(record, competition.id, competition.ladder)])


def test_a_change_is_applied_until_it_would_void_ratings(store):
    open_competitions(store, [from_file(boxes="2x2")])
    [first] = open_competitions(store, [from_file(boxes="3x3")])
    rate_a_game(store, first)
    renamed = from_file(boxes="3x3", title="Coursework")
    assert open_competitions(store, [renamed])[0].ladder == first.ladder

    with pytest.raises(ArenaError, match=r"from \(3x3 boxes.*--new-ladder"):
        open_competitions(store, [from_file("other"), from_file(boxes="4x4")])
    assert (last_served(store), store.competitions.find("other")) == ([renamed], None)

    [fresh] = open_competitions(store, [from_file(boxes="4x4")], new_ladder=True)
    assert (fresh.id, fresh.ladder != first.ladder) == (first.id, True)


def test_entries_keep_a_competition_to_its_game(store):
    [first] = open_competitions(store, [from_file()])
    add_teams(store, first.id, "ada")
    store.entries.save(first.id, [EntryChange("ada", "v1")])
    with pytest.raises(ArenaError, match="another name"):
        open_competitions(store, [from_file(game="wordsearch")], new_ladder=True)


def test_two_files_cannot_have_one_name(store):
    with pytest.raises(ArenaError, match="both called"):
        open_competitions(store, [from_file("ai"), from_file("AI")])
