"""`arena play` at a real terminal."""

import signal

import pytest

from tests.support.command import arena_json
from tests.support.terminal import Terminal

termios = pytest.importorskip("termios")
ALTERNATE_SCREEN, USUAL_SCREEN, WIPE = "\x1b[?1049h", "\x1b[?1049l", "\x1b[2J"
PROMPT_BEGINS, PROMPT_ENDS = "\x1b[?2004h", "\x1b[?2004l"


def test_the_timer_waits_for_enter_then_ticks_beside_a_half_typed_word(tmp_path):
    options = ("--game", "boggle", "--board", "ATRE/SNAR/UMBD/DANE", "--move-time", 60)
    with Terminal("play", *options, cwd=tmp_path) as terminal:
        assert "S   N   A   R" not in terminal.read_until("press Enter to start the clock")
        terminal.type("\nsmx\x7far")
        terminal.read_until("human")
        terminal.read_until("\x1b[0;1m")  # a digit of the timer is drawn again
        terminal.type("t\n\x04")
        terminal.read_until("Saved as game 1")
        assert terminal.process.wait() == 0
    assert arena_json("replay", cwd=tmp_path)["moves"][0]["move"] == ["SMART"]


def test_two_people_never_see_each_others_rack_and_ctrl_c_restores_the_terminal(tmp_path):
    options = ("--game", "scrabble", "--rules", "standard", "--two-players", "--seed", 1)
    first_rack, second_rack = "E I O R R X Y", "A A E G G O O"
    with Terminal("play", *options, cwd=tmp_path) as terminal:
        terminal.read_until(ALTERNATE_SCREEN)
        assert first_rack not in terminal.read_until("press Enter")
        terminal.type("\npass\n")
        first_turn = terminal.read_until(WIPE)
        assert first_rack in first_turn and second_rack not in first_turn
        assert second_rack not in terminal.read_until("press Enter")
        terminal.type("\n")
        assert first_rack not in terminal.read_until(second_rack)
        terminal.process.send_signal(signal.SIGINT)
        assert USUAL_SCREEN in terminal.read_until("The game is not saved.")
        assert terminal.process.wait() == 130
        assert termios.tcgetattr(terminal.theirs)[3] & termios.ECHO


def test_the_arrow_keys_edit_a_line_and_bring_back_an_earlier_one(tmp_path):
    options = ("--game", "boggle", "--board", "ATRE/SNAR/UMBD/DANE", "--move-time", 60)
    left, up = "\x1b[D", "\x1b[A"
    with Terminal("play", *options, cwd=tmp_path) as terminal:
        terminal.read_until("press Enter to start the clock")
        terminal.type(f"\nsmrt{left}{left}a\n")
        terminal.read_until(PROMPT_ENDS)
        terminal.read_until(PROMPT_ENDS)
        terminal.read_until(PROMPT_BEGINS)
        terminal.type(f"{up}\x01\x1b[3~\n\x04")  # home, then delete
        terminal.read_until("Saved as game 1")
    assert arena_json("replay", cwd=tmp_path)["moves"][0]["move"] == ["SMART", "MART"]


def test_the_time_limit_ends_a_half_typed_line(tmp_path):
    with Terminal("play", "--game", "boggle", "--time-limit", "1s", cwd=tmp_path) as terminal:
        terminal.read_until("press Enter to start the clock")
        terminal.type("\nsma")
        terminal.read_until("Saved as game 1")
        assert terminal.process.wait() == 0


def test_ctrl_c_as_a_key_leaves_the_game(tmp_path):
    with Terminal("play", "greedy", cwd=tmp_path) as terminal:
        terminal.read_until(PROMPT_BEGINS)
        terminal.type("0 0\x03")
        assert "Traceback" not in terminal.read_until("The game is not saved.")
        assert terminal.process.wait() == 130
