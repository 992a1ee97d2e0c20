from arena.campus.roster import parse_roster
from arena.competition.people import loading


async def load(into, *rows):
    content = "\n".join(["team,name,id", *rows]).encode()
    return await loading.load(into, parse_roster(content, "roster"))


def people_in(known):
    return {team.name: {each.student_id for each in known.members(team)} for team in known}


async def test_loading_again_adds_and_moves_people_and_loses_nobody(enrolled):
    await load(enrolled(), "red,Ann,007", "red,Bo,008", "red,Cy,009", "blue,Di,010")
    change = await load(enrolled(), "Red,Ann,007", "green,Bo,008", "green,Ed,011")
    assert (change.added, change.kept) == (["green"], ["blue"])
    assert people_in(enrolled()) == {
        "red": {"007", "009"},
        "blue": {"010"},
        "green": {"008", "011"},
    }


async def test_a_team_that_entered_before_there_was_a_roster_keeps_its_place(enrolled):
    token = await enrolled(roster=None).register("red", None, "")
    assert await load(enrolled(), "red,Ann,007") == (["red"], [])
    assert enrolled().sign_in(token).team.name == "red"
