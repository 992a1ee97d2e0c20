import re
import shlex

import pytest

from arena.competition.file import read_competition
from arena.competition.handout import write_handout
from tests.support.bots import write
from tests.support.command import arena_json, refusal, run_arena

COURSE = r"""
name = "ai"
timezone = "Europe/Berlin"
boxes = ["2x2", "2x1"]
move-time = "60s"
roster = "private-roster.csv"
join-code = "private-code"
seed = 987654321
opening = 1

[[milestones]]
name = "m1"
title = "A first bot"
deadline = 2027-03-01T17:00:00
late = { days = 3, percent-per-day = 10 }
seed = 123456789

[[milestones.marks]]
title = 'Beats "random" \ | é'
opponent = "random"
games = 2
score = 0
points = 20

[[milestones.marks]]
title = "Ours"
opponent = "private/bot.py"
points = 5

[[milestones]]
name = "m2"
deadline = 2027-04-01T17:00:00

[[milestones.marks]]
title = "Known positions"
puzzles = "private.jsonl"
points = 5

[[milestones.marks]]
title = "Standing"
final = true
points = 5
"""


def handout(folder, text):
    settings = read_competition(file := write(folder / "c.toml", text))
    (out := folder / "out").mkdir()
    write_handout(file, settings, settings.milestones, out)
    return settings, out


def test_it_has_the_rules_and_every_mark_but_no_secret(tmp_path):
    settings, out = handout(tmp_path, COURSE)
    everything = "".join(each.read_text() for each in out.iterdir())
    assert not re.search(rf"private|seed|98765|12345|{settings.milestones[1].seed}", everything)
    for said in (
        "Deadline: 2027-03-01 17:00:00 CET",
        "Deadline: 2027-04-01 17:00:00 CEST",
        "Up to 3 days late, for 10% of the points a day",
        "| Ours | 5 | 40 games against a bot of the staff's.",
        "| Standing | 5 | Your place in the final. |",
        "estimates 20 of the 25 points",
    ):
        assert said in (out / "README.md").read_text()
    assert sorted(each.name for each in out.iterdir()) == ["README.md", "estimate-m1.toml"]


@pytest.mark.parametrize(
    "text",
    [
        COURSE,
        'name = "w"\ngame = "boggle"\nwords = "lists/ours.txt"\nmin-length = 3\n'
        '[[marks]]\ntitle = "A"\nopponent = "greedy"\npoints = 1',
        '[competition]\nname = "p"\nMove_Time = 2\n'
        '[[marks]]\ntitle = "A"\npuzzles = true\ntheme = "capture"\npoints = 1',
    ],
)
def test_the_estimate_has_the_real_conditions(tmp_path, text):
    write(tmp_path / "lists" / "ours.txt", "cat\ndog\n")
    settings, out = handout(tmp_path, text)
    (tmp_path / "lists" / "ours.txt").unlink()
    at_home = read_competition(next(out.glob("*.toml")))
    assert (at_home.boards, at_home.sandbox) == (settings.boards, settings.sandbox)
    [mark], real = at_home.milestone(None).marks, settings.milestones[0].marks[0]
    assert mark.model_dump(exclude={"folder"}) == real.model_dump(exclude={"folder"})


def test_a_student_estimates_the_starters_mark_with_the_command_in_the_rules(tmp_path):
    write(tmp_path / "c.toml", COURSE)
    run_arena("handout", "c.toml", "out", "--milestone", "M1", cwd=tmp_path)
    rules = (tmp_path / "out" / "README.md").read_text()
    assert "Standing" not in rules
    [command] = re.findall(r"(?m)^arena (grade .*)", rules)
    [team] = arena_json(*shlex.split(command), cwd=tmp_path / "out")["teams"]
    assert team["total"] == 20
    assert "is not empty" in refusal("handout", "c.toml", "out", cwd=tmp_path)
