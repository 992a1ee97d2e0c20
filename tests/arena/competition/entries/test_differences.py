import json

import pytest

from arena.common.errors import ArenaError
from arena.competition.entries import differences
from arena.competition.entries.uploads import Sent, receive
from arena.storage.store import Store
from tests.support.bots import FIRST_LINE
from tests.support.competitions import add_teams, open_competition, settings_for
from tests.support.hand_ins import zipped


@pytest.fixture
def compare(tmp_path):
    def upload(content):
        sent = Sent(tmp_path / "unused", rest=content)
        return receive(store, competition.id, "red", sent, "2027-01-01T00:00:00+00:00")

    with Store(tmp_path / "arena.db", create=True) as store:
        competition = open_competition(store, settings_for())
        add_teams(store, competition.id, "red")
        yield lambda old, new: differences.compare(store, upload(old), upload(new))


def changed_lines(file):
    lines = (line for hunk in file.hunks for line in hunk)
    return [(each.old, each.new, each.text) for each in lines if None in (each.old, each.new)]


def test_zips_are_compared_file_by_file_whatever_their_folders_are_called(compare):
    old = {"v1/bot.py": FIRST_LINE, "v1/a.py": "x\ny\n", "v1/gone.txt": "g", "v1/w.bin": bytes(64)}
    new = {
        "v2/bot.py": FIRST_LINE,
        "v2/a.py": "x\nz\n",
        "v2/lib/b.py": "",
        "v2/w.bin": bytes(range(256)),
    }
    diff = compare(zipped(old), zipped(new))
    assert [(file.path, file.change, changed_lines(file) or file.note) for file in diff.files] == [
        ("a.py", "changed", [(2, None, "y"), (None, 2, "z")]),
        ("lib/b.py", "added", "It is empty."),
        ("gone.txt", "removed", [(1, None, "g")]),
        ("w.bin", "changed", "It is not text."),
    ]
    assert (diff.unchanged, diff.left_out) == (1, 0)


@pytest.mark.parametrize(
    "same",
    [
        FIRST_LINE.replace("\n", "\r\n").encode("utf-16"),
        json.dumps({"cells": [{"cell_type": "code", "source": FIRST_LINE, "id": "1"}]}).encode(),
        zipped({"mine/agent.py": FIRST_LINE.encode("utf-8-sig")}),
    ],
    ids=["encoding", "notebook", "zip"],
)
def test_only_the_code_counts(compare, same):
    [file] = compare(FIRST_LINE.encode(), same).files
    assert (file.change, file.note) == ("changed", "No line of code differs.")


def test_what_is_too_much_to_compare_is_named(compare):
    files = {f"{number:03}.txt": "x" for number in range(differences.MAX_FILES)}
    files |= {"big.py": "x" * 2**21, "long.py": "x\n" * (differences.MAX_LINES + 1)}
    diff = compare(FIRST_LINE.encode(), zipped(files | {"bot.py": FIRST_LINE}))
    assert [file.note for file in diff.files[:3]] == [
        "It has more than 1 MB.",
        "A comparison covers 20,000 lines at most.",
        None,
    ]
    assert diff.left_out == 2


def test_a_damaged_zip_is_refused_with_its_cause(compare):
    with pytest.raises(ArenaError, match="cannot be compared: it is damaged"):
        compare(FIRST_LINE.encode(), zipped({"bot.py": FIRST_LINE})[:-30])
