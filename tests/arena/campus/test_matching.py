import pytest

from arena.campus.matching import RosterIndex, teams_of
from arena.campus.roster import parse_roster
from arena.marking.entrants import entrants_of
from arena.packages.source import BotSource
from arena.packages.submissions import Found, Skipped

ROSTER = parse_roster(
    """Group,Full name,ID number,Email,Identifier,Login
Équipe 1,Zoë van Dijk,0071234,zvd@x.org,Participant 501
7,"Lee, Ann",0080001,,Participant 502
Blue,Ann Lee,0080002,,Participant 503,alee
""".encode(),
    "roster.csv",
)


@pytest.mark.parametrize(
    ("name", "path", "teams"),
    [
        ("Équipe 1", "", {"Equipe-1"}),
        ("equipe_01", "", {"Equipe-1"}),
        ("Team 7", "", {"7"}),
        ("Blue (old)", "", {"Blue"}),
        ("Zoe van Dijk", "", {"Equipe-1"}),
        ("vandijkzoe", "", {"Equipe-1"}),
        ("71234", "", {"Equipe-1"}),
        ("final_0071234_v2", "", {"Equipe-1"}),
        ("zvd", "", {"Equipe-1"}),
        ("Lee Ann", "", {"7", "Blue"}),
        ("Ann Lee 503", "all.zip/Ann Lee_503_assignsubmission_file", {"Blue"}),
        ("Zed", "all.zip/Zed_80001_assignsubmission_file", set()),
        ("bot_501", "", set()),
        ("zvd@x.org_3_handin", "", {"Equipe-1"}),
        ("a.zvd@x.org_3_handin", "", set()),
        ("zvd@elsewhere.org_3_handin", "", set()),
        ("dots-alee-final", "", {"Blue"}),
    ],
)
def test_a_hand_in_is_matched_by_team_name_or_id(name, path, teams):
    assert teams_of(RosterIndex(ROSTER).called(name, path)) == teams


def bot(name, version="v"):
    return BotSource(name, "file", f"/in/{name}-{version}.py", version=version)


def test_the_missing_and_the_unmatched_both_get_a_row():
    found = Found([bot("Blue", "a"), bot("Blue", "b"), bot("Zed")], [Skipped("7.rar", "no zip")])
    first, seven, blue, zed = entrants_of(found, ROSTER)
    assert (first.bot, first.problems) == (None, ["Nothing was handed in."])
    assert seven.problems == ["There is no bot in what was handed in: no zip."]
    assert blue.bot.version == "b" and "and not /in/Blue-a.py" in blue.remarks[0]
    assert zed.bot and "nobody in the roster" in zed.remarks[0]


def test_a_folders_name_counts_before_the_name_that_its_bot_declares():
    first, _, blue = entrants_of(Found([bot("Blue").with_provenance(filed_as="Equipe-1")]), ROSTER)
    assert (first.bot.name, blue.bot) == ("Equipe-1", None)


def test_without_a_roster_each_hand_in_is_a_team():
    found = Found([bot("a", "1"), bot("A", "2")], [Skipped("README.md", "it is text")])
    with pytest.warns(match="Skipped README.md"):
        assert [each.bot.name for each in entrants_of(found, None)] == ["a", "A-2"]
