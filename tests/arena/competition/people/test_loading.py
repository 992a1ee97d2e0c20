import pytest

from arena.campus.roster import parse_roster
from arena.common.errors import ArenaError
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.people.loading import load_roster
from arena.storage.rows import PeopleRows

CLASS = "red,Ann,007", "red,Bo,008", "blue,Cy,009", "blue,Di,010"


class Course:
    """A class in which every team that has been loaded hands in."""

    def __init__(self, *rows, **options):
        self.now = Change(Directory(PeopleRows()), "2027-01-01T00:00:00+00:00")
        self.load(*rows, **options)

    def load(self, *rows, header="team,name,id", **options):
        roster = parse_roster("\n".join([header, *rows]).encode(), "roster")
        self.now = Change(self.now, self.now.now)
        options.setdefault("with_work", [team.name for team in self.now.teams.values()])
        self.found = load_roster(self.now, roster, **options)
        return [change.text for change in self.found.changes]

    @property
    def teams(self):
        teams = (team for team in self.now.teams.values() if not team.withdrawn)
        return {t.name: " ".join(sorted(p.name for p in self.now.members(t))) for t in teams}

    def id_of(self, team):
        return self.now.team_named(team).id

    def person(self, known_as):
        return self.now.person_known_as(known_as)


def test_every_change_is_told():
    course = Course(*CLASS)
    assert course.load("crimson,Ann Lee,7", "green,Ed,011", "crimson,Bo,008", "crimson,Cy,009") == [
        "Di (010) is withdrawn from blue.",
        "Cy (009) moves from blue to crimson.",
        "The team red is now called crimson.",
        "Ann (007) now has the name Ann Lee.",
        "Ed (011) joins the team green.",
    ]
    assert course.teams == {"crimson": "Ann Lee Bo Cy", "green": "Ed"}
    found = course.found
    assert found.summary == "Changes: 1 withdrawn, 1 moved, 1 renamed, 1 corrected, 1 new."
    assert (found.people, found.teams, found.added, found.question) == (4, 2, ["green"], None)
    assert found.notes == ["Nobody is left in blue, whose uploads are kept but not marked."]


def test_the_same_class_changes_nothing_however_it_is_spelt():
    course = Course(*CLASS)
    assert course.load(*(row.replace(",00", ",") for row in reversed(CLASS))) == []
    assert course.now.difference().is_empty


def test_a_withdrawal_is_undone_by_the_next_roster():
    course = Course(*CLASS)
    before = course.id_of("blue"), course.person("009").id
    course.load(*CLASS[:2])
    assert course.teams == {"red": "Ann Bo"}
    assert course.load(*CLASS) == ["Cy (009) is back in blue.", "Di (010) is back in blue."]
    assert (course.id_of("blue"), course.person("009").id) == before


def test_adding_withdraws_nobody_and_renames_no_team_from_under_its_people():
    course = Course(*CLASS, "red,Ed,011")
    course.load("blue,Flo,012", "green,Ann,007", "green,Bo,008", add=True)
    assert course.teams == {"red": "Ed", "blue": "Cy Di Flo", "green": "Ann Bo"}


def test_strangers_get_a_teams_name_only_if_it_has_no_work():
    course = Course(*CLASS, "grey,Ed,011")
    course.load(*CLASS[:2], "blue,Xi,1", "grey,Yul,2", with_work=["blue"])
    assert course.teams == {"red": "Ann Bo", "blue-2": "Xi", "grey": "Yul"}
    assert course.load(*CLASS[:2], "blue,Xi,1", "grey,Yul,2") == []


def test_teams_that_are_renumbered_keep_their_work():
    course = Course(*CLASS)
    anns = course.id_of("red")
    course.load("blue,Ann,007", "blue,Bo,008", "red,Cy,009", "red,Di,010")
    assert course.teams == {"blue-2": "Ann Bo", "red-2": "Cy Di"}
    assert course.id_of("blue-2") == anns
    assert [course.now.team_known_as(each).id for each in ("Blue-2", anns)] == [anns, anns]
    with pytest.raises(ArenaError, match="The roster's red is called red-2 here"):
        course.now.team_known_as("red")


def test_a_name_that_staff_gave_outlasts_a_load():
    course = Course(*CLASS)
    course.now.rename(course.now.team_named("red"), "polite")
    assert course.load(*CLASS, "red,Ed,011") == ["Ed (011) joins the team polite."]


def test_a_team_of_one_keeps_its_name_when_an_id_is_filled_in():
    course = Course("Mira,,mo@u.example", header="name,id,email")
    teams = course.teams
    changes = course.load("Mira,101,mo@u.example", header="name,id,email")
    assert (changes, course.teams) == (["Mira (mo@u.example) now has the id 101."], teams)


def test_a_list_without_teams_leaves_people_in_theirs_and_removes_no_detail():
    course = Course(*CLASS)
    assert course.load("Ann", "Bo", "Cy", header="name") == ["Di (010) is withdrawn from blue."]
    assert course.teams == {"red": "Ann Bo", "blue": "Cy"}
    assert course.person("007").name == "Ann"


@pytest.mark.filterwarnings("ignore:.*no team")
def test_teams_that_students_made_stay():
    course = Course("Ann,007", "Bo,008", header="name,id", makes_teams=True)
    assert course.teams == {}
    course.now.move(course.person("007"), course.now.add_team("ours", "made"))
    course.load(",Ann,007", ",Bo,008", "ours,Cy,009", makes_teams=True)
    assert course.teams == {"ours": "Ann", "ours-2": "Cy"}


def test_staff_are_neither_withdrawn_nor_put_in_teams():
    course = Course(*CLASS)
    course.now.add_person(email="ta@u.example", role="assistant")
    assert course.load(*CLASS) == []
    assert course.load("red,Tam,1,ta@u.example", header="team,name,id,email", add=True) == []
    assert course.found.notes == ["ta@u.example is staff, so their row is left out."]


def test_withdrawing_most_is_asked_about_and_new_people_make_it_another_cohort():
    for rows, question, is_new in [
        (CLASS[:2], None, False),
        (CLASS[:1], "This would withdraw 3 of the 4 students.", False),
        ([CLASS[0], "red,Xi,1", "red,Yul,2"], "This would withdraw 3 of the 4 students.", True),
    ]:
        (course := Course(*CLASS)).load(*rows)
        assert (course.found.question, course.found.is_new_cohort) == (question, is_new)
    assert course.teams == {"red-2": "Ann Xi Yul"}  # she repeats the course, and brings no work


def test_a_roster_of_bare_teams():
    course = Course("a", "b", "c", header="team")
    assert course.load("a", "b", "d", header="team") == [
        "The team c is withdrawn.",
        "The team d joins.",
    ]
    course.load("a", header="team")
    assert course.found.question == "This would withdraw 2 of the 3 teams."


def test_a_registered_name_keeps_its_token_only_if_it_has_entered():
    course = Course("green,Zed,1")
    tokens = [course.now.add_key(course.now.add_team(n, "registered")) for n in ("red", "blue")]
    course.load(*CLASS, add=True, with_work=["red"])
    assert [bool(course.now.key_of(token)) for token in tokens] == [True, False]
    assert course.teams == {"green": "Zed", "red": "Ann Bo", "blue": "Cy Di"}


def test_an_empty_list_withdraws_nobody():
    with pytest.raises(ArenaError, match="lists nobody"):
        load_roster(Course(*CLASS).now, [])
