import os
import sys

import pytest

from arena.common.atomic import filling, replacing, write_whole


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    write_whole(file := tmp_path / "marks.csv", b"old")
    with pytest.raises(ZeroDivisionError), replacing(file) as unfinished:
        unfinished.write_text("half")
        unfinished.write_text(str(1 / 0))
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [(file.name, b"old")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_private_file_is_private_before_anything_is_written(tmp_path):
    (file := tmp_path / "keys.json").write_text("old")
    with replacing(file, mode=0o600) as unfinished:
        assert unfinished.stat().st_mode & 0o077 == 0
        unfinished.write_text("new")
    assert (file.read_text(), file.stat().st_mode & 0o077) == ("new", 0)


def left_by_a_killed_writer(folder, name, *, is_old):
    (scratch := folder / f".arena-draft-{name}").mkdir()
    (scratch / "backup.db").write_text("half")
    if is_old:
        os.utime(scratch, (0, 0))
    return scratch


def test_a_write_removes_what_was_abandoned_but_not_what_another_may_be_writing(tmp_path):
    left_by_a_killed_writer(tmp_path, "0123abcd", is_old=True)
    recent = left_by_a_killed_writer(tmp_path, "4567abcd", is_old=False)
    write_whole(file := tmp_path / "marks.csv", b"new")
    assert set(tmp_path.iterdir()) == {recent, file}


@pytest.mark.parametrize("is_old", [True, False])
def test_a_folder_whose_filling_was_killed_can_be_filled_again(tmp_path, is_old):
    left_by_a_killed_writer(tmp_path, "0123abcd", is_old=is_old)
    with filling(tmp_path) as unfinished:
        (unfinished / "index.html").touch()
    assert [each.name for each in tmp_path.iterdir()] == ["index.html"]
