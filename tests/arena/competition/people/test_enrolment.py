import asyncio

import pytest

from arena.common.errors import StoreError
from arena.competition.people import change as changes
from arena.competition.people import enrolment
from arena.protocol.refusal import Refusal
from arena.storage.rows import EntryChange, Identifier
from tests.support.stores import execute


async def code_of(registration):
    with pytest.raises(Refusal) as raised:
        await registration
    return raised.value.code


async def red_and_blue(known):
    """Put Ann and Bo in the team red, and leave blue empty."""
    async with known.change() as change:
        red, blue = change.add_team("red"), change.add_team("blue")
        ann = change.add_person(name="Ann", email="ann@x.example", ids=(Identifier("other", "07"),))
        bo = change.add_person(name="Bo")
        for person in (ann, bo):
            change.move(person, red, from_the_start=True)
    return red, blue, ann, bo


async def test_an_address_cannot_go_on_guessing_the_join_code(enrolled, clock):
    known = enrolled(roster=None, join_code="open-sesame")
    for guess in range(enrolment.REGISTRATIONS_PER_HOUR):
        assert await code_of(known.register("a", str(guess), "one")) == "bad_join_code"
    assert await code_of(known.register("a", "open-sesame", "one")) == "rate_limit"
    assert known.sign_in(await known.register("a", " Open-Sesame ", "another")).team.name == "a"
    clock.now += 60
    assert await known.register("b", "open-sesame", "one")


async def test_only_a_rosters_teams_enter(enrolled):
    token = await enrolled(roster=None).register("stranger", None, "")
    await red_and_blue(known := enrolled())
    assert [team.name for team in known] == ["red", "blue"]
    assert await code_of(known.register("another", None, "")) == "not_offered"
    with pytest.raises(Refusal, match="stranger is not one"):
        known.sign_in(token)


async def test_the_names_are_limited(enrolled, monkeypatch):
    monkeypatch.setattr(changes, "MAX_NAMES", 1)
    await (known := enrolled(roster=None)).register("a", None, "")
    with pytest.raises(Refusal, match="1 names at most"):
        await known.register("b", None, "")


async def test_a_change_that_cannot_be_stored_changes_nothing(enrolled, store):
    known = enrolled()
    execute(store.location, "CREATE UNIQUE INDEX only_one ON memberships (competition)")
    with pytest.raises(StoreError):
        await red_and_blue(known)
    assert (known.people, known.teams, execute(store.location, "SELECT * FROM teams")) == (
        {},
        {},
        [],
    )


async def test_a_change_that_is_given_up_as_it_is_stored_still_reaches_the_memory(enrolled):
    known = enrolled(roster=None)
    registering = asyncio.ensure_future(known.register("a", None, ""))
    await asyncio.sleep(0)
    registering.cancel()
    await known.register("b", None, "")
    assert [team.name for team in known] == [team.name for team in enrolled(roster=None)]


async def test_two_competitions_teams_of_one_name_are_apart(enrolled):
    one, other = enrolled("one", None), enrolled("other", None)
    token = await one.register("red", None, "")
    await other.register("red", None, "")
    async with other.change() as change:
        change.update_team(change.team_named("red"), banned=True)
    assert enrolled("one", None).sign_in(token).team.name == "red"
    assert enrolled("other", None).key_of(token) is None


async def test_an_invitation_stays_the_same_until_it_is_revoked_and_is_not_stored(enrolled, store):
    _, _, ann, _ = await red_and_blue(enrolled())

    async def invite():
        async with enrolled().change() as change:
            return change.invitation(ann, "key")

    token = await invite()
    assert await invite() == token
    assert enrolled().sign_in(token).person == ann
    assert token not in str(execute(store.location, "SELECT * FROM keys"))
    async with enrolled().change() as change:
        change.revoke(change.keys_of(ann))
    assert enrolled().key_of(token) is None
    assert await invite() != token


async def test_leaving_ends_the_shared_token_and_a_key_follows_its_person(enrolled, clock):
    red, blue, ann, bo = await red_and_blue(known := enrolled())
    async with known.change() as change:
        shared, anns, bos = (change.add_key(each) for each in (red, ann, bo))
    before, clock.now = clock.utc(), 100
    async with known.change() as change:
        change.move(ann, blue)
    for each in (known, enrolled()):
        assert each.key_of(shared) is None
        assert (each.sign_in(anns).team, each.sign_in(bos).team) == (blue, red)
        assert (each.members(red), each.members(blue)) == ([bo], [ann])
        times = before, clock.utc()
        held = [[it.team for it in each.memberships_of(ann) if it.holds_at(at)] for at in times]
        assert held == [[red.id], [blue.id]]


async def test_a_withdrawal_can_be_undone(enrolled):
    red, _, ann, _ = await red_and_blue(known := enrolled())
    async with known.change() as change:
        token = change.add_key(ann)
        change.withdraw(ann)
    with pytest.raises(Refusal, match="no longer in course"):
        enrolled().sign_in(token)
    async with known.change() as change:
        change.restore(ann, change.own_team(ann))
    assert enrolled().sign_in(token).team == red


async def test_a_person_is_found_by_any_id_or_address_unless_it_fits_two(enrolled):
    _, _, ann, bo = await red_and_blue(known := enrolled())
    assert {known.person_known_as(each) for each in ("07", "7", " ANN@x.example", ann.id)} == {ann}
    assert known.person_known_as("") is known.person_known_as("0") is None
    change = known.draft()
    bo = change.update_person(bo, ids=(Identifier("canvas", "7"),))
    assert (change.person_known_as("7"), change.person_known_as("07")) == (bo, ann)
    with pytest.raises(Refusal, match=f"fits Ann .{ann.id}. and Bo"):
        change.person_known_as("007")


async def test_a_renamed_team_keeps_its_entry_and_its_old_name(enrolled, store):
    red, blue, _, _ = await red_and_blue(known := enrolled())
    store.entries.save(known.competition.id, [EntryChange("red", "v1")])
    store.entries.set_cleared("course", "red", "v1", is_cleared=True)
    async with known.change() as change:
        change.rename(red, "crimson")
    assert list(store.entries.claims(known.competition.id)) == ["crimson"]
    assert store.entries.cleared("course") == {("crimson", "v1")}
    assert enrolled().find("RED").id == enrolled().find("crimson").id == red.id
    with pytest.raises(Refusal, match="was that of the team crimson"):
        known.draft().rename(blue, "red")
