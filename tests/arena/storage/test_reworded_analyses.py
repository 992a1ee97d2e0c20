"""Release 2's analyses get today's names of mistakes, and today's spelling of lines."""

import json

from arena.analysis import stored_analysis
from arena.storage.store import Store
from tests.support.command import ROOT
from tests.support.stores import execute, restore_sample

VERDICT = (
    "[[0, 0], [1, 0]] lost control threw the win away at move 1: {} {}, turning a win by 2 into "
    "a draw; {} was best."
)


def test_a_costly_safe_line_is_no_longer_said_to_have_lost_control(location):
    restore_sample(ROOT / "tests" / "data" / "marked-release-2", location)
    [(stored,)] = execute(location, "SELECT analysis FROM analyses WHERE id = 1")
    old = json.loads(stored)
    old["moves"][0]["kind"], old["moves"][1]["kind"] = "lost_control", "missed_box"
    old["verdict"] = VERDICT.format("[[9, 1], [10, 1]]", "lost control", "[[0, 11], [0, 12]]")
    text = json.dumps(old, separators=(",", ":"))
    execute(location, f"UPDATE analyses SET analysis = '{text}' WHERE id = 1")
    with Store(location) as store:
        new = stored_analysis(store, 1)
    assert [move.kind for move in new.moves] == ["wrong_safe_line", "missed_box"]
    assert new.verdict == VERDICT.format("9,1-10,1", "was the wrong safe line", "0,11-0,12")
    assert (new.margins, new.chances) == (old["margins"], old["chances"])
