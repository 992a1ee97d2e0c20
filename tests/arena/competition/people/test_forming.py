import pytest

from arena.competition.people import forming
from arena.competition.people.change import Change
from arena.competition.people.directory import Directory
from arena.competition.people.forming import join_team, leave_team, make_team
from arena.protocol.refusal import Refusal
from arena.storage.rows import PeopleRows, Person

ANN, BO, CY = PEOPLE = [Person(name, name) for name in ("Ann", "Bo", "Cy")]


@pytest.fixture
def change():
    return Change(Directory(PeopleRows(PEOPLE)), "2027-01-01T00:00:00+00:00")


def test_a_code_is_taken_however_it_is_typed_until_the_team_is_full(change):
    owls = make_team(change, ANN, "owls")
    join_team(change, BO, f" {owls.code.upper().replace('-', ' ')}\n", 2)
    assert change.members(owls) == [ANN, BO]
    with pytest.raises(Refusal, match=r"owls is full\. A team has 2 people"):
        join_team(change, CY, owls.code, 2)


def test_no_code_opens_a_team_of_the_roster_and_nobody_leaves_one(change):
    change.move(ANN, change.add_team("red"))
    for code in ("", "-", "red", "None"):
        with pytest.raises(Refusal, match="No team has that code"):
            join_team(change, BO, code, 2)
    with pytest.raises(Refusal, match="Ask them to move you"):
        leave_team(change, ANN)
    with pytest.raises(Refusal, match="You are in red"):
        make_team(change, ANN, "owls")


def test_an_empty_team_is_withdrawn_and_only_its_last_member_gets_it_back(change):
    owls = make_team(change, ANN, "owls")
    join_team(change, BO, owls.code, 2)
    leave_team(change, ANN)  # in the same second as Bo
    leave_team(change, BO)
    assert change.team_named("owls").withdrawn
    for stranger in (CY, ANN):
        with pytest.raises(Refusal, match="is taken"):
            make_team(change, stranger, "owls")
    again = make_team(change, BO, "Owls")
    assert (again.id, again.withdrawn) == (owls.id, False)


def test_nobody_can_use_up_the_names(change):
    for number in range(forming.MAX_MEMBERSHIPS):
        make_team(change, ANN, f"team{number}")
        leave_team(change, ANN)
    with pytest.raises(Refusal, match="changed teams 20 times"):
        make_team(change, ANN, "another")
