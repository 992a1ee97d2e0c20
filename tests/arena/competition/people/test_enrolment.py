from pathlib import Path

import pytest

from arena.campus.roster import parse_roster
from arena.common.errors import StoreError
from arena.competition.people import enrolment
from arena.competition.people.enrolment import Enrolment
from arena.competition.people.teams import Teams
from arena.protocol.refusal import Refusal
from arena.storage.rows import Entry, EntryChange, Team
from tests.support.competitions import open_competition, settings_for
from tests.support.stores import execute


@pytest.fixture
def teams(store, clock):
    return Teams(store, clock)


@pytest.fixture
def enrolled(store, teams, clock):
    def enrolled(name="course", roster=Path("roster.csv"), join_code=None):
        competition = open_competition(store, settings_for(name=name, roster=roster))
        return Enrolment(store, competition, teams, join_code, clock)

    return enrolled


async def load(into, *rows):
    return await into.load(parse_roster("\n".join(["team,name,id", *rows]).encode(), "roster"))


def people_in(known):
    return {team: [each["id"] for each in row.members] for team, row in known.listed.items()}


async def code_of(registration):
    with pytest.raises(Refusal) as raised:
        await registration
    return raised.value.code


async def test_an_address_cannot_go_on_guessing_the_join_code(enrolled, teams, clock):
    known = enrolled(roster=None, join_code="open-sesame")
    for guess in range(enrolment.REGISTRATIONS_PER_HOUR):
        assert await code_of(known.register("a", str(guess), "one")) == "bad_join_code"
    assert await code_of(known.register("a", "open-sesame", "one")) == "rate_limit"
    assert teams.holder_of(await known.register("a", " Open-Sesame ", "another")).name == "a"
    clock.now += 60
    assert await known.register("b", "open-sesame", "one")


async def test_only_a_rosters_teams_enter(enrolled):
    await enrolled("open", None).register("stranger", None, "")
    await load(known := enrolled(), "red,Ann,007")
    assert [team.name for team in known] == ["red"]
    assert await code_of(known.register("another", None, "")) == "not_offered"
    with pytest.raises(Refusal, match="stranger is not one"):
        known.check(Team("stranger", "", ""))


async def test_loading_again_adds_and_moves_people_and_loses_nobody(enrolled, teams):
    await load(enrolled(), "red,Ann,007", "red,Bo,008", "red,Cy,009", "blue,Di,010")
    token = await teams.invite("blue", "key")
    change = await load(enrolled(), "Red,Ann,007", "green,Bo,008", "green,Ed,011")
    assert (change.added, change.kept) == (["green"], ["blue"])
    assert people_in(enrolled()) == {
        "red": ["007", "009"],
        "blue": ["010"],
        "green": ["008", "011"],
    }
    assert teams.holder_of(token).name == "blue"


async def test_a_stranger_of_the_same_name_does_not_get_a_teams_place(enrolled):
    await enrolled("open", None).register("red", None, "")
    await load(enrolled("other"), "blue,Zed,999", "green,Bo,008")
    rows = "red,Ann,007", "blue,Di,010", "green,Bo,008"
    assert (await load(enrolled(), *rows)).renamed == {"red": "red-2", "blue": "blue-2"}
    assert await load(enrolled(), *rows) == ([], [], {})
    assert people_in(enrolled()) == {"red-2": ["007"], "blue-2": ["010"], "green": ["008"]}


async def test_a_team_that_entered_before_there_was_a_roster_keeps_its_place(enrolled, store):
    await enrolled(roster=None).register("red", None, "")
    store.entries.save(1, [EntryChange(Entry("red", "v1"))])
    assert await load(enrolled(), "red,Ann,007") == (["red"], [], {})


async def test_a_roster_that_cannot_be_stored_changes_nothing(enrolled, teams, store):
    known = enrolled()
    execute(store.location, "CREATE UNIQUE INDEX only_one ON rosters (competition)")
    with pytest.raises(StoreError):
        await load(known, "red,Ann,007", "blue,Bob,008")
    assert (known.listed, list(teams), execute(store.location, "SELECT * FROM teams")) == (
        {},
        [],
        [],
    )
