"""Whose hand-in is whose, from real exports and the lists of people that go with them."""

import pytest

from arena.campus.listing import parse_listing
from arena.campus.roster import parse_roster
from arena.common.errors import ArenaError, ArenaWarning
from arena.competition.file import read_competition
from arena.marking.exports import class_of
from arena.marking.returning import feedback_folders
from arena.packages.discovery import find_hand_ins
from tests.support.bots import FIRST_LINE
from tests.support.hand_ins import lay_out

pytestmark = pytest.mark.filterwarnings("ignore::arena.common.errors.ArenaWarning")

LABS = "Full name,Email address,Groups\nAda Berg,a@x,Lab A\nBo Ek,b@x,Lab A\nCy Oh,c@x,Lab A\n"
BOTH = 'Full name,Groups\nAda Berg,"Lab A, Red"\nBo Ek,"Lab B, Red"\nCy Oh,"Blue, Lab A"\n'
BOTH += 'Di Fox,"Green, Lab B"\nEd Gill,"Green, Lab A"\n'
LATE = "deadline = 2027-03-01T17:00:00\nlate = { days = 3, percent-per-day = 10 }"


def moodle(*labels):
    return [f"{label}_assignsubmission_file/bot.py" for label in labels]


@pytest.fixture
def gather(tmp_path):
    """Gives the entrants, by their first members' names or else their own."""

    def run(roster, files, keys="", gradebook=None, arguments=None):
        lay_out(tmp_path / "submissions", {f: f"{FIRST_LINE}N = {n}" for n, f in enumerate(files)})
        named = 'roster = "roster.csv"' if roster else ""
        lay_out(tmp_path, {"roster.csv": roster or "", "c.toml": f'name = "c"\n{named}\n{keys}'})
        settings = read_competition(tmp_path / "c.toml")
        paths = [str(tmp_path / "submissions" / each) for each in arguments or [""]]
        sheet = gradebook and parse_listing(gradebook.encode(), "sheet.csv")
        found = find_hand_ins(paths, settings.game)
        entrants = class_of(found, settings, settings.milestone(None), sheet)
        return {"+".join(m.name or m.id for m in e.members) or e.name: e for e in entrants}

    return run


def with_bots(entrants):
    return {name for name, entrant in entrants.items() if entrant.bot}


def test_lab_groups_are_not_teams_when_their_people_hand_in_apart(gather):
    with pytest.warns(ArenaWarning, match="hand-ins are individual"):
        entrants = gather(LABS, moodle("Ada Berg_311", "Bo Ek_312"))
    assert (with_bots(entrants), len(entrants)) == ({"Ada Berg", "Bo Ek"}, 3)


def test_one_hand_in_for_a_group_shows_nothing_so_the_organiser_is_asked(gather):
    with pytest.raises(ArenaError, match=r"hand-ins do not show .* team-groups"):
        gather(LABS, moodle("Bo Ek_312"))
    assert with_bots(gather(LABS, [], "team-groups = []")) == {"Bo Ek"}
    assert with_bots(gather(LABS, [], 'team-groups = ["lab *"]')) == {"Ada Berg+Bo Ek+Cy Oh"}


def test_the_hand_ins_show_which_of_several_groups_is_the_team(gather):
    entrants = gather(BOTH, moodle("Red_41", "Blue_42"))
    assert list(entrants) == ["Ada Berg+Bo Ek", "Cy Oh", "Di Fox+Ed Gill"]
    assert with_bots(entrants) == {"Ada Berg+Bo Ek", "Cy Oh"}


def test_a_person_in_two_groups_that_handed_in_is_refused(gather):
    with pytest.raises(ArenaError, match='row 2: "Lab A" and "Red" both seem to be teams'):
        gather(BOTH, moodle("Red_41", "Lab A_42"))


def test_hand_ins_of_both_a_group_and_its_people_are_refused(gather):
    with pytest.raises(ArenaError, match="and others after people of one group"):
        gather(LABS, moodle("Ada Berg_311", "Bo Ek_312", "Lab A_4"))


def test_canvas_groups_are_not_credited_to_one_member_each(gather):
    sheet = "Student,ID,Section\nAda,51,\nBo,52,\nCy,53,\n"
    with pytest.raises(ArenaError, match="seem to be groups'"):
        gather(None, ["red_51_901_bot.py", "blue_53_902_bot.py"], gradebook=sheet)


def test_any_id_tells_namesakes_apart(gather):
    files = ["ada_51_901_bot.py", "ada_52_902_bot.py", "bo_53_903_bot.py"]
    entrants = gather("team,name,student id\nRed,Ada,52\nBlue,Ada,51\nBlue,Di,7", files)
    assert "ada_52" in entrants["Ada"].source and "ada_51" in entrants["Ada+Di"].source


def test_without_hand_ins_the_teams_so_far_or_the_organiser_must_say():
    def labels(**hints):
        return [team.label for team in parse_roster(BOTH.encode(), "roster.csv", **hints)]

    with pytest.raises(ArenaError, match="does not say whether they are teams"):
        labels()
    with pytest.raises(ArenaError, match='team-groups has "Pink"'):
        labels(groups=["Pink"])
    assert labels(known=["Red"]) == labels(groups=["Red", "*e*"]) == ["Red", "Blue", "Green"]


def test_a_groups_name_may_have_an_ampersand_or_a_comma(gather):
    roster = 'name,Groups\nAda,"Lab A, Salt &amp; Pepper"\nBo,"Lab A, Veni, Vidi"\n'
    entrants = gather(roster, moodle("Salt amp; Pepper_41", "Veni, Vidi_42"))
    assert {name: each.name for name, each in entrants.items() if each.bot} == {
        "Ada": "Salt-Pepper",
        "Bo": "Veni-Vidi",
    }


def test_participant_numbers_find_namesakes_and_those_whose_name_has_changed(gather):
    roster = "Identifier,Full name\nParticipant 1,Ada Berg\nParticipant 2,Bo Ek\nParticipant 3,Cy\n"
    entrants = gather(roster, moodle("Ada Berg_1", "Ada Berg_9", "Bo Lund_2"))
    assert "Ada Berg_1_" in entrants["Ada Berg"].source and entrants["Bo Ek"].bot
    assert entrants["Ada Berg 9"].unmatched


def test_two_hand_ins_of_one_name_are_not_given_to_one_person(gather):
    entrants = gather("name\nAda Berg\n", moodle("Ada Berg_1", "Ada Berg_9"))
    assert [name for name, each in entrants.items() if each.unmatched] == [
        "Ada Berg 1",
        "Ada Berg 9",
    ]


def test_a_groups_number_is_not_a_participants(gather):
    roster = "Identifier,Full name,Group\nParticipant 41,Ada,Red\nParticipant 42,Bo,Blue\n"
    entrants = gather(roster, moodle("Red_42", "Pink_41"))
    assert with_bots(entrants) == {"Ada", "Pink"} and "Red_42" in entrants["Ada"].source


@pytest.mark.parametrize(
    ("column", "word"), [("Identifier", "Participant "), ("ID", "Teilnehmer/in")]
)
@pytest.mark.parametrize("roster", [None, LABS])
def test_anonymous_hand_ins_are_matched_by_the_worksheet(gather, column, word, roster):
    sheet = f"{column},Status\n{word}7,\n{word}8,\n"
    entrants = gather(roster, moodle(f"{word.strip().replace('/', '')}_8"), gradebook=sheet)
    assert (with_bots(entrants), len(entrants)) == ({f"{word}8"}, 2)


def test_canvas_user_ids_count_before_names(gather):
    roster = "Student,ID,Section\nBerg Ada,51,\nEk Bo,52,\nOh Cy,53,\n"
    entrants = gather(roster, ["lundada_51_901_bot.py", "ekbo_99_902_bot.py"])
    assert with_bots(entrants) == {"Berg Ada", "ekbo"}


def test_a_hand_in_that_matches_nobody_waits_until_staff_settle_it(gather):
    roster, files = "name,id\nAda,1\nBo,2\n", moodle("Ada_31", "Zed_32")
    entrants = gather(roster, files)
    assert entrants["Zed"].unmatched and '"Zed" = ' in entrants["Zed"].remarks[0]
    assert "matches nobody: Zed" in entrants["Bo"].remarks[0]
    assert with_bots(gather(roster, files, '[hand-ins]\nzed = "2"')) == {"Ada", "Bo"}
    assert not gather(roster, files, '[hand-ins]\nZed = "nobody"')["Zed"].unmatched
    assert not gather("name\nAda\n", files)["Zed"].unmatched
    with pytest.raises(ArenaError, match='gives "Zed" to "Cy", which fits nobody'):
        gather(roster, files, '[hand-ins]\nZed = "Cy"')


@pytest.mark.parametrize(
    ("status", "penalty"),
    [
        ("Submitted for grading -  - ", 0),
        ("Submitted for grading - 3 mins 31 secs late - Graded", 10),
        ("Submitted for grading - 1 day late", 20),
        ("Zur Bewertung abgegeben - 2 Tage 10 Stunden zu spät -  - ", 30),
        ("Remis pour évaluation - En retard de 3 jours 1 heure", 100),
        ("Submitted for grading - Extension granted until: Monday, 8 March 2027, 5:00 PM", 0),
    ],
)
def test_the_lateness_in_a_worksheet_is_charged_by_the_milestones_rule(gather, status, penalty):
    sheet = f'Identifier,Full name,Status\nParticipant 1,Ada,"{status}"\n'
    ada = gather("name\nAda\n", moodle("Ada_1"), LATE, sheet)["Ada"]
    assert (ada.penalty, bool(ada.lateness)) == (penalty, bool(penalty))


def test_canvas_says_only_that_it_is_late(gather):
    files = ["ada_LATE_51_901_bot.py", "bo_52_902_bot.py"]
    ada, bo = gather("name\nAda\nBo\n", files, LATE).values()
    assert (ada.penalty, bo.penalty) == (10, 0) and "not by how much" in ada.remarks[0]
    ada, _ = gather("name\nAda\nBo\n", files).values()
    assert ada.penalty == 0 and "no late rule" in ada.remarks[0]


@pytest.mark.parametrize("as_a_shell_gives_them", [False, True])
def test_the_tenth_version_comes_after_the_ninth(gather, as_a_shell_gives_them):
    files = ["ada@x.org_10_handin.py", "ada@x.org_9_handin.py"]
    entrants = gather("name,email\nAda,ada@x.org", files, arguments=as_a_shell_gives_them and files)
    assert entrants["Ada"].source.endswith("_10_handin.py")


def folders_of(entrants, worksheet=None):
    listing = worksheet and parse_listing(worksheet.encode(), "sheet.csv")
    folders = feedback_folders(list(entrants.values()), listing)
    return {name.removesuffix("_assignsubmission_file_"): to for name, to in folders.items()}


def test_a_groups_feedback_goes_by_its_number_and_never_by_a_participants(gather):
    sheet = "Identifier,Full name,Group\nParticipant 1,Ada,Red\nParticipant 2,Bo,Red\n"
    sheet += "Participant 3,Cy,Blue\n"
    assert folders_of(gather(sheet, moodle("Red_2"))) == {"Red_2": ("Red", None)}


def test_each_member_gets_the_feedback_where_one_hands_in_for_the_team(gather):
    sheet = "Identifier,Full name\nParticipant 1,Ada\nParticipant 2,Bo_b\nParticipant 3,Cy\n"
    entrants = gather("team,name\nRed,Ada\nRed,Bo b\nBlue,Cy", moodle("Ada_1"), gradebook=sheet)
    assert folders_of(entrants, sheet) == {
        "Ada_1": ("Red", 0),
        "Bo b_2": ("Red", 1),
        "Cy_3": ("Blue", 0),
    }
