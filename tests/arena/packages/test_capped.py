"""Teams' code is parsed in another process, within caps."""

import ast
import errno
import json
import os
import signal
import sys

import pytest

from arena.common.errors import ArenaFault, BotFailure
from arena.packages import capped as caps
from arena.packages import outline
from arena.packages.capped import TooLarge, capped
from arena.packages.inspection import Code, is_bot_file, outline_of, own_modules
from arena.packages.unpacking.notebooks import why_no_bot_notebook
from tests.support.bots import write

BOT = "import helper\n\ndef calculate_move(gamestate):\n    return open('w.npy')\n"
ROW = "[" + "-0.125, 3e-05,\n" * 300_000 + "]"
PAIRS = "{" + "1:2," * 260_000 + "}"


def test_the_callers_process_parses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(ast, "parse", lambda *_, **__: pytest.fail("It was parsed here."))
    bot, helper = write(tmp_path / "bot.py", BOT), write(tmp_path / "helper.py", "")
    assert is_bot_file(bot) and own_modules(bot, tmp_path) == [bot, helper]
    assert why_no_bot_notebook(notebook(tmp_path, BOT)) is None


def notebook(folder, source):
    cells = [{"cell_type": "code", "source": source}]
    return write(folder / "bot.ipynb", json.dumps({"cells": cells}))


def test_weights_as_a_literal_are_read_right(tmp_path):
    bot = write(tmp_path / "bot.py", f"W = {ROW}\n{BOT}")
    helper = write(tmp_path / "helper.py", "")
    code = Code(bot)
    code.check_size()
    assert (code.beside, code.strings) == ([bot, helper], {"w.npy"})


def test_a_row_of_numbers_in_a_string_or_a_comment_stays_and_lines_keep_their_numbers():
    row = "1, 2, 3, 4, 5, 6, 7, 8, 9"
    text = f"a = '{row}'  # it's {row}\nb = '''\n'{row}'''\nc = {ROW}\nd = \"\\\"{row}\""
    a, b, c, d = outline.parse(text).body
    assert [each.value.value for each in (a, b, d)] == [row, f"\n'{row}", f'"{row}']
    assert (len(c.value.elts), d.lineno) == (1, text.count("\n") + 1)


def test_code_past_the_limit_is_refused_with_a_remedy(tmp_path):
    bot = write(tmp_path / "bot.py", BOT)
    helper = write(tmp_path / "helper.py", f"Q = {PAIRS}")
    assert not is_bot_file(helper)
    with pytest.raises(BotFailure, match=r"helper\.py has more than 1,000,000 .* in a data file"):
        Code(bot).check_size()
    assert "in a data file" in why_no_bot_notebook(notebook(tmp_path, f"Q = {PAIRS}\n{BOT}"))


def test_of_a_tables_many_keys_the_paths_are_kept(tmp_path):
    keys = [f"{number:016b}" for number in range(6000)]
    strings = outline_of(write(tmp_path / "bot.py", f"{keys}\n{BOT}")).strings
    assert "w.npy" in strings and len(strings) == 5000


def test_an_edit_of_the_same_length_is_seen(tmp_path):
    assert outline_of(write(tmp_path / "bot.py", "a = 1")).names == {"a"}
    assert outline_of(write(tmp_path / "bot.py", "b = 1")).names == {"b"}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps memory.")
def test_memory_and_time_are_capped_and_the_next_call_works(monkeypatch):
    with pytest.raises(TooLarge):
        capped(bytearray, 2 * caps.MEMORY_BYTES)
    with monkeypatch.context() as patch, pytest.raises(TooLarge):
        patch.setattr(caps, "SECONDS", 0.05)
        capped(sum, range(10**11))
    assert capped(sum, range(4)) == 6


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL.")
def test_a_process_that_is_killed_is_the_arenas_fault():
    with pytest.raises(ArenaFault, match="has died"):
        capped(signal.raise_signal, signal.SIGKILL)


def test_a_machine_that_cannot_open_files_does_not_make_a_bot_into_none(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))

    bot = write(tmp_path / "bot.py", BOT)
    for ask in (is_bot_file, outline_of, why_no_bot_notebook):
        with monkeypatch.context() as patch, pytest.raises(ArenaFault, match="Too many open"):
            patch.setattr("pathlib.Path.open", refuse)
            ask(bot)
