import sys

import pytest

from arena.common.drafts import replacing, write_whole


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    write_whole(file := tmp_path / "marks.csv", b"old")
    with pytest.raises(ZeroDivisionError), replacing(file) as draft:
        draft.write_text("half")
        draft.write_text(str(1 / 0))
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [(file.name, b"old")]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_a_private_file_is_private_before_anything_is_written(tmp_path):
    (file := tmp_path / "keys.json").write_text("old")
    with replacing(file, mode=0o600) as draft:
        assert draft.stat().st_mode & 0o077 == 0
        draft.write_text("new")
    assert (file.read_text(), file.stat().st_mode & 0o077) == ("new", 0)
