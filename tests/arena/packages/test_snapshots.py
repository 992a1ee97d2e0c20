"""A run plays the files that it began with."""

import shutil
from dataclasses import replace

import pytest

from arena.common.errors import ArenaWarning
from arena.games import find_game
from arena.packages import ownership
from arena.packages.discovery import find_each
from arena.packages.snapshots import snapshots
from arena.packages.versions import with_version
from arena.storage.store import Store
from tests.support.bots import FIRST_LINE, games_of, package, printed_by, reasons, write
from tests.support.command import play_games

FILES = {"helper.py": "N = 1", "w.txt": "1", "empty.txt": ""}


def find(folder, *arguments):
    return find_each(arguments, find_game("dots"), folder)


def ann(folder):
    return package(folder / "ann", "import helper; open('w.txt')", files=FILES)


def in_copy(bot, name):
    return bot.played.top / name


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "arena.db", create=True) as store:
        yield store


@pytest.mark.parametrize("argument", ["ann", "ann/bot.py", "exec:sh ann/bot.py -w other/w.bin"])
def test_a_snapshot_has_the_version_of_its_files_and_outlives_them(tmp_path, location, argument):
    ann(tmp_path)
    write(tmp_path / "other" / "w.bin", "2").chmod(0o755)
    [found] = find(tmp_path, argument)
    with Store(location, create=True) as store:
        with snapshots([found], store.snapshots) as [taken]:
            assert taken.version == found.version
        assert not taken.played.top.exists()
        shutil.rmtree(tmp_path / "ann")
        shutil.rmtree(tmp_path / "other")
        with snapshots([taken], store.snapshots) as [restored]:
            assert in_copy(restored, "w.txt").read_text() == "1"
            assert with_version(restored.played).version == restored.version == found.version
            if found.command:
                assert in_copy(restored, restored.played.command[-1]).stat().st_mode & 0o100
    assert not (tmp_path / "ann").exists()


def test_the_version_is_of_the_bytes_that_were_copied(tmp_path):
    found = find(tmp_path, str(ann(tmp_path)))
    write(tmp_path / "ann" / "helper.py", "N = 2")
    [edited] = find(tmp_path, "ann")
    with snapshots(found) as [taken]:
        write(tmp_path / "ann" / "helper.py", "N = 3")
        write(in_copy(taken, "w.txt"), "learnt")
        assert in_copy(taken, "helper.py").read_text() == "N = 2"
        assert with_version(taken).version == taken.version == edited.version != found[0].version


def test_versions_share_the_files_that_they_have_in_common(tmp_path):
    class Kept(dict):
        add = dict.update

    ann(tmp_path)
    kept = Kept()
    for code in ("N = 1", "N = 2"):
        write(tmp_path / "ann" / "helper.py", code)
        with snapshots(find(tmp_path, "ann"), kept):
            pass
    assert len(kept) == 4 + 1 + 2  # the first's files, the new helper, and two listings


def test_a_file_that_came_later_is_no_part_of_a_resumed_bot(tmp_path, store):
    with snapshots(find(tmp_path, str(ann(tmp_path))), store.snapshots) as taken:
        write(tmp_path / "ann" / "newer" / "w.txt", "2")
    with snapshots(taken, store.snapshots) as [restored]:
        assert not in_copy(restored, "newer").exists()


def test_a_bot_named_by_itself_finds_what_lies_around_it(tmp_path):
    ann(tmp_path)
    for name in ("books/book.txt", "ann/unnamed.txt"):
        write(tmp_path / name, name)
    with snapshots(find(tmp_path, "ann/bot.py")) as [bot]:
        assert in_copy(bot, "../books/book.txt").read_text() == "books/book.txt"
        assert in_copy(bot, "unnamed.txt").read_text() == "ann/unnamed.txt"
    assert (tmp_path / "books" / "book.txt").exists()


@pytest.mark.parametrize("returns_writes", [True, False])
def test_what_it_writes_goes_to_its_own_folder_in_the_end(tmp_path, returns_writes):
    names = ("w.txt", "new/table.json", "../moves.txt")
    with snapshots(find(tmp_path, str(ann(tmp_path))), returns_writes=returns_writes) as [bot]:
        for name in names:
            write(in_copy(bot, name), "learnt")
        assert (tmp_path / "ann" / "w.txt").read_text() == "1"
    found = [path.read_text() for name in names if (path := tmp_path / "ann" / name).exists()]
    assert found == (["learnt"] * 3 if returns_writes else ["1"])


def test_but_never_over_its_authors_changes(tmp_path):
    bots = find(tmp_path, str(ann(tmp_path)))
    with pytest.warns(ArenaWarning, match="w.txt is not kept"), snapshots(bots) as [bot]:
        write(in_copy(bot, "w.txt"), "learnt")
        for name in ("w.txt", "helper.py"):
            write(tmp_path / "ann" / name, "edited")
    assert {(tmp_path / "ann" / name).read_text() for name in ("w.txt", "helper.py")} == {"edited"}


def test_two_entrants_of_one_version_are_named(tmp_path):
    shutil.copytree(ann(tmp_path), tmp_path / "bob")
    bots = find(tmp_path, "ann", "bob", "cy=bob:depth=2", "random", "random")
    with pytest.warns(ArenaWarning) as said, snapshots(bots):
        [message] = [str(each.message) for each in said]
    assert message.startswith(f"ann and bob are one version, {bots[0].version}")


def test_of_a_bot_that_is_too_large_the_code_is_copied(tmp_path, monkeypatch):
    monkeypatch.setattr(ownership, "MAX_FILES", 3)
    bots = find(tmp_path, str(ann(tmp_path)))
    with pytest.warns(ArenaWarning, match="holds only its code"), snapshots(bots) as [bot]:
        write(tmp_path / "ann" / "helper.py", "N = 2")
        assert [in_copy(bot, name).read_text() for name in FILES] == list(FILES.values())
        assert replace(bot, snapshot=None) == bots[0]


def test_an_edit_during_a_match_is_not_played_and_a_traceback_has_the_authors_path(tmp_path):
    folder = tmp_path / "ann"
    edits = f"open({str(folder / 'helper.py')!r}, 'w').write('N = 2')"
    top = f"{edits}\nexec(open('helper.py').read())\nimport helper\nprint(N, helper.N, __file__)"
    package(folder, top, "raise KeyError", FILES)
    games = play_games("match", "ann", "random", cwd=tmp_path)
    assert {printed_by(*each) for each in games_of("ann", games)} == {f"1 1 {folder / 'bot.py'}\n"}
    assert all(f'File "{folder / "bot.py"}"' in reason for reason in reasons(games))


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("import sys; sys.path.append('lib'); import tree", "lib/tree.py"),
        ("import importlib; importlib.import_module('tree')", "tree.py"),
        ("import old", "old.py"),
        ("open('model.zip')", "model.zip"),
        ("from kit import tree; open('table.json')", "kit/table.json"),
    ],
)
def test_a_loose_files_snapshot_and_version_have_what_it_reaches(tmp_path, code, named):
    write(tmp_path / "ann.py", f"{code}\n{FIRST_LINE}")
    write(tmp_path / "kit" / "tree.py", "")
    write(tmp_path / named, FIRST_LINE if named == "old.py" else "A = 1")
    with snapshots(find(tmp_path, "ann.py")) as [bot]:
        write(tmp_path / named, "A = 2")
        assert in_copy(bot, named).read_text() != "A = 2"
    assert find(tmp_path, "ann.py")[0].version != bot.version
