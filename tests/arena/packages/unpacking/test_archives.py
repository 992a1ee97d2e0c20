import os
import stat
import struct
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.common.errors import ArenaError
from arena.games import find_game
from arena.packages.discovery import find_bots, find_each
from tests.support.bots import FIRST_LINE
from tests.support.hand_ins import in_moodle, lay_out, zipped

DOTS = find_game("dots")
BOT = {"bot.py": FIRST_LINE}
GOOD = zipped(BOT)


def patched(archive, offset, layout, value):
    """With one field of the last file's entry in the zip's directory changed."""
    changed = bytearray(archive)
    struct.pack_into(layout, changed, archive.rindex(b"PK\1\2") + offset, value)
    return bytes(changed)


def with_mode(name, mode):
    info = zipfile.ZipInfo(name)
    info.external_attr = mode << 16
    return info


def nested(depth):
    return zipped({"again.zip": nested(depth - 1)}) if depth > 1 else GOOD


def root_of(tmp_path, archive):
    lay_out(tmp_path, {"ann.zip": archive})
    return Path(find_each(["ann.zip"], DOTS, tmp_path)[0].root)


BAD = {
    "limit of 512 MB": patched(zipped(BOT | {"big": "0"}), 24, "<I", 2**30),
    "limit of 10,000 files": zipped(BOT | {f"data/{n}": "" for n in range(10_001)}),
    "more zips than the limit of 3": nested(5),
    "outside its folder": zipped(BOT | {"../../escaped.py": ""}),
    'escaped.py" outside': zipped(BOT | {"a\\..\\..\\escaped.py": ""}),
    'unpack "/': zipped(BOT | {"/escaped.py": ""}),
    'unpack "C:': zipped(BOT | {"C:\\escaped.py": ""}),
    "needs a password": patched(GOOD, 8, "<H", 1),
    "zip it again with Deflate": patched(GOOD, 10, "<H", 9),
    'damaged at "bot.py"': patched(GOOD, 24, "<I", 5),
    "damaged, or is no zip": b"Rar!",
    "cannot be unpacked": zipped(BOT | {"a/b": "", "a/b/c": ""}),
    "nested deeper": zipped(BOT | {"a/" * 60 + "b": ""}),
}


@pytest.mark.parametrize("said", BAD)
def test_a_bad_zip_is_refused_and_the_rest_play(tmp_path, said):
    teams = {"ann": {"bot.zip": BAD[said]}, "bob": BOT, "cy": BOT}
    lay_out(tmp_path, {"all.zip": zipped(in_moodle(teams))})
    lay_out(tmp_path / "in", {"ann.zip": BAD[said], "bob.zip": GOOD, "cy.zip": GOOD})
    for arguments in (["all.zip"], ["in"], ["in/ann.zip", "in/bob.zip", "in/cy.zip"]):
        found = find_bots(arguments, DOTS, tmp_path)
        assert [bot.name for bot in found.bots] == ["bob", "cy"]
        [skipped] = found.skipped
        assert skipped.name.startswith("ann") and said in skipped.reason
    with pytest.raises(ArenaError, match=said):
        find_bots(["in/ann.zip", "greedy", "random"], DOTS, tmp_path)
    assert not list(Path(os.environ["ARENA_PACKAGES"]).rglob("escaped.py"))


@pytest.mark.parametrize(
    ("field", "said"), [((24, "<I", 2**30), "512 MB"), ((16, "<I", 0), "damaged at")]
)
def test_a_fault_in_one_teams_part_of_an_export_costs_only_that_team(tmp_path, field, said):
    export = zipped(in_moodle({"ann": BOT, "bob": BOT | {"w.npy": "0"}}))
    found = find_bots(["all.zip"], DOTS, lay_out(tmp_path, {"all.zip": patched(export, *field)}))
    assert [bot.name for bot in found.bots] == ["ann"]
    assert [(each.name, said in each.reason) for each in found.skipped] == [("bob", True)]


def test_litter_is_not_unpacked_and_does_not_count(tmp_path):
    litter = {f"env/lib/{n}.py": "" for n in range(10_001)} | {"env/pyvenv.cfg": ""}
    litter |= {"__MACOSX/._bot.py": "", ".git/objects/a": "", "__pycache__/bot.pyc": ""}
    root = root_of(tmp_path, zipped(BOT | litter))
    assert (root.name, os.listdir(root)) == ("ann", ["bot.py"])  # noqa: PTH208


@pytest.mark.parametrize("written", ["ée\u0301".encode(), "éé".encode("cp437")], ids=["mac", "dos"])
def test_names_that_are_not_marked_as_unicode(tmp_path, written):
    stand_in = "x" * len(written)
    archive = zipped(BOT | {stand_in: "data"}).replace(stand_in.encode(), written)
    assert (root_of(tmp_path, archive) / "éé").read_text() == "data"


def test_programs_are_executable(tmp_path):
    files = {with_mode("marked", 0o100755): "a", "script": "#!/bin/sh", "data": "a"}
    root = root_of(tmp_path, zipped(BOT | files))
    assert {f.name for f in root.iterdir() if f.stat().st_mode & 0o100} == {"marked", "script"}


def test_a_link_becomes_a_copy_unless_it_leads_out(tmp_path):
    secret = lay_out(tmp_path, {"secret": "s"}) / "secret"
    links = {"latest": "data/w", "more": "./data", "out": str(secret), "up": "../secret"}
    files = {with_mode(name, stat.S_IFLNK): target for name, target in links.items()}
    root = root_of(tmp_path, zipped(BOT | files | {"data/w": "1"}))
    assert sorted(path.name for path in root.iterdir()) == ["bot.py", "data", "latest", "more"]
    assert (root / "latest").read_text() == (root / "more" / "w").read_text() == "1"


@given(st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 255)), min_size=1, max_size=4))
def test_any_damage_gives_a_bot_or_a_reason(tmp_path, changes):
    archive = bytearray(zipped(BOT | {"data/é.txt": "0", with_mode("l", stat.S_IFLNK): "data"}))
    for position, value in changes:
        archive[position % len(archive)] = value
    lay_out(tmp_path, {"ann.zip": bytes(archive), "bob.py": FIRST_LINE})
    found = find_bots(["."], DOTS, tmp_path)
    assert len(found.bots) + len(found.skipped) == 2
