"""`BOT@VERSION`, and which versions are a bot's."""

import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

import arena
from arena.client.packing import packed
from arena.common.errors import ArenaError
from arena.packages.discovery import argument_for, find_each
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.options import ConditionOptions
from tests.support.bots import write
from tests.support.versions import DOTS, edited, find, kept, like

MYBOT = Path("mybot.py")
WITH_DEPTH = like("greedy") + "import bots\nDEPTH = bots.param('depth', 1)\n"


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")


def version_of(argument, **options):
    return find(argument, **options)[0].version


def notebook(remark):
    cell = {"cell_type": "code", "source": f"def calculate_move(state):\n  return {remark}"}
    write(Path("nb.ipynb"), json.dumps({"nbformat": 4, "cells": [cell]}))


def test_any_start_of_a_hash_names_a_version(location):
    first, second = edited(MYBOT, "one", "two", db=location)
    for label in (first, first[:3], first.upper()):
        [bot] = find(f"mybot.py@{label}", db=location)
        assert (bot.name, bot.version) == (f"mybot@{first}", first)
        assert "# one" in bot.played.entry.read_text()
        assert argument_for(bot) == f"mybot.py@{first}"
    assert version_of(f"mybot@{second}", db=location) == second  # as results name it


def test_previous_is_what_the_files_were_last_whether_or_not_these_have_played():
    first, second = edited(MYBOT, "one", "two")
    assert version_of("mybot.py@previous") == first
    write(MYBOT, like("greedy", "three"))
    assert version_of("mybot.py@previous") == second
    edited(MYBOT, "one", "three")
    assert version_of("mybot.py@previous") == first


def test_a_version_has_its_parameters_but_previous_only_those_of_its_files():
    write(MYBOT, WITH_DEPTH)
    plain, deep = version_of("mybot.py"), kept("mybot.py:depth=4")
    with pytest.raises(ArenaError, match="no previous version"):
        find("mybot.py@previous")
    deeper = version_of("mybot.py:depth=5")
    write(MYBOT, WITH_DEPTH + "# edited")
    assert find(f"mybot.py@{deep}")[0].params == {"depth": 4}
    [previous] = find("mybot.py@previous")
    assert (previous.version, previous.params) == (plain, {})
    assert version_of(argument_for(previous)) == plain
    one, other = find(f"mybot.py@{deep}:depth=5", "old=mybot.py@previous:depth=4")
    assert (one.version, other.version, other.name) == (deeper, deep, "old")
    assert version_of(argument_for(one)) == deeper


def test_a_change_of_a_manifests_parameters_alone_is_a_version():
    write(Path("ann/bot.py"), WITH_DEPTH)
    write(Path("ann/bot.toml"), "[params]\ndepth = 2")
    first = kept("ann")
    write(Path("ann/bot.toml"), "[params]\ndepth = 3")
    [previous] = find("ann/@previous")
    assert (previous.name, previous.params) == (f"ann@{first}", {"depth": 2})


def test_a_package_is_recalled_with_its_data_and_without_what_it_has_gained():
    write(Path("ann/bot.py"), like("greedy"))
    write(Path("ann/w.txt"), "1")
    write(Path("book.txt"), "beside it")
    kept("ann")
    write(Path("ann/w.txt"), "2")
    write(Path("ann/new.txt"), "2")
    both = find("ann", "ann@previous")
    with Store(Path("arena.db")) as store, with_snapshots(both, store.snapshots) as (new, old):
        assert [(bot.played.top / "w.txt").read_text() for bot in (new, old)] == ["2", "1"]
        assert not (old.played.top / "new.txt").exists()
        assert (old.played.top / "../book.txt").read_text() == "beside it"
        write(old.played.top / "w.txt", "learnt")
    assert Path("ann/w.txt").read_text() == "2"


def test_a_notebooks_version_plays_and_is_what_is_handed_in():
    notebook("state['one']")
    first = kept("nb.ipynb")
    notebook("state['two']")
    with pytest.raises(KeyError, match="one"):
        arena.play("nb.ipynb@previous", "random", boxes="1x1")
    [old] = find("nb.ipynb@previous")
    assert (old.name, old.plain_name) == (f"nb@{first}", "nb")
    assert b"one" in packed(old, 10**6)[0]


def test_a_zips_version_is_as_untrusted_as_the_zip():
    for remark in ("one", "two"):
        with zipfile.ZipFile("ann.zip", "w") as archive:
            archive.writestr("bot.py", like("greedy", remark))
            archive.writestr("w.txt", remark)
        kept("ann.zip")
    [old] = find("ann.zip@previous")
    assert old.provenance.is_untrusted
    assert zipfile.ZipFile(io.BytesIO(packed(old, 10**6)[0])).read("w.txt") == b"one"
    Path("ann.zip").unlink()
    assert find(f"ann.zip@{old.version}")[0].provenance.is_untrusted


def test_a_programs_version_goes_by_its_file():
    write(Path("bot.sh"), "echo one")
    first = kept("exec:sh bot.sh")
    write(Path("bot.sh"), "echo two")
    kept("exec:sh bot.sh")
    [old] = find("bot.sh@previous")
    assert (old.version, old.played.command) == (first, ["sh", "bot.sh"])
    assert (old.played.top / "bot.sh").read_text() == "echo one"


def test_a_name_that_holds_an_at_sign_is_a_name():
    edited(MYBOT, "one", "two")
    write(Path("mybot.py@previous/bot.py"), like("greedy"))
    assert not find("mybot.py@previous")[0].recalled
    first, _ = edited(Path("a=1/ann@uni.edu.py"), "three", "four")
    assert find("a=1/ann@uni.edu.py")[0].name == "ann@uni.edu"
    assert find("a=1/ann@uni.edu.py@previous")[0].name == f"ann@uni.edu@{first}"
    assert find("mybot.py:to=ann@beef")[0].params == {"to": "ann@beef"}


def test_two_files_of_one_name_have_their_own_versions(monkeypatch):
    anns, _ = edited(Path("ann/mybot.py"), "one", "two")
    bobs, _ = edited(Path("bob/mybot.py"), "three", "four")
    assert version_of("bob/mybot.py@previous") == bobs
    with pytest.raises(ArenaError, match="has no version"):
        find(f"bob/mybot.py@{anns}")
    monkeypatch.chdir("ann")
    assert version_of("mybot.py@previous", db="../arena.db") == anns


@pytest.mark.parametrize("move", [shutil.move, shutil.copytree])
def test_versions_go_along_with_a_folder_that_holds_the_store(tmp_path, monkeypatch, move):
    [first] = edited(MYBOT, "one")
    monkeypatch.chdir(tmp_path)
    move("project", "elsewhere")
    monkeypatch.chdir("elsewhere")
    write(MYBOT, like("greedy", "two"))
    [old] = find("mybot.py@previous")
    assert (old.version, old.top) == (first, tmp_path / "elsewhere")


def test_a_renamed_file_keeps_its_versions_but_a_copy_starts_afresh():
    first, second = edited(MYBOT, "one", "two")
    shutil.copy(MYBOT, "copy.py")
    with pytest.raises(ArenaError, match=r"no version of copy.py. It has versions of mybot.py"):
        find("copy.py@previous")
    MYBOT.rename("better.py")
    assert find("better.py@previous")[0].name == f"better@{first}"
    edited(Path("better.py"), "two", "three")
    assert version_of(f"better.py@{first}") == first
    assert version_of("mybot.py@previous") == second
    edited(Path("other.py"), "one")  # from the same starter
    with pytest.raises(ArenaError, match="no previous version"):
        find("other.py@previous")


def test_a_wrong_version_is_refused_with_those_that_there_are():
    with pytest.raises(ArenaError, match=r"arena.db holds no version of mybot.py"):
        find("mybot.py@previous")
    assert not Path("arena.db").exists()
    versions = edited(MYBOT, *range(17))
    start = next(a[0] for a in versions for b in versions if a != b and a[0] == b[0])
    for argument, said in {
        f"mybot.py@{start}": f"could be {start}.*, {start}.*Give more",
        "mybot.py@latest": f"newest: {versions[-1]}, {versions[-2]}, .* and 7 more",
        "mybot.py@": "has no version",
        "greedy@previous": "house bot",
        "mybot.py:depth=3@previous": "Write mybot.py@previous:depth=3",
    }.items():
        with pytest.raises(ArenaError, match=said):
            find(argument)
    with pytest.raises(ArenaError, match="stored version cannot be used here"):
        find_each(["mybot.py@previous"], DOTS)


def test_a_deleted_snapshot_is_named():
    first, _ = edited(MYBOT, "one", "two")
    with closing(sqlite3.connect("arena.db")) as file, file:
        file.execute("DELETE FROM packages WHERE CAST(content AS TEXT) LIKE '%# one%'")
    with pytest.raises(ArenaError, match=f"mybot@{first} cannot be played.*deleted"):
        find("mybot.py@previous")


def test_a_versions_own_time_never_goes_to_the_present_bot():
    names = ["mybot", "mybot@52e88b31"]
    assert ConditionOptions(move_time_of=["mybot.py@52e88b31=2"]).clocks(names) == {names[1]: 2000}
    with pytest.raises(ArenaError, match="no bot here"):
        ConditionOptions(move_time_of=["mybot.py@previous=2"]).clocks(names)
