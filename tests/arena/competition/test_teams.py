import pytest

from arena.competition import teams
from arena.competition.teams import Teams
from arena.errors import StoreError
from arena.protocol.messages import Refusal
from tests.support.stores import execute


async def code_of(registration):
    with pytest.raises(Refusal) as raised:
        await registration
    return raised.value.code


async def test_an_address_cannot_go_on_guessing_the_join_code(store, clock):
    known = Teams(store, "open-sesame", clock)
    for guess in range(teams.REGISTRATIONS_PER_HOUR):
        assert await code_of(known.register("a", str(guess), "one")) == "bad_join_code"
    assert await code_of(known.register("a", "open-sesame", "one")) == "rate_limit"
    token = await known.register("a", " Open-Sesame ", "another")
    assert Teams(store, None, clock).holder_of(token).name == "a"
    clock.now += 60
    assert await known.register("b", "open-sesame", "one")


async def test_the_names_are_limited(store, clock, monkeypatch):
    monkeypatch.setattr(teams, "MAX_NAMES", 1)
    known = Teams(store, None, clock)
    await known.register("a", None, "")
    assert await code_of(known.register("b", None, "")) == "too_many_names"


async def test_a_name_that_could_not_be_stored_stays_free(store, clock):
    known = Teams(store, None, clock)
    execute(store.path, "DROP TABLE teams")
    with pytest.raises(StoreError):
        await known.register("a", None, "")
    assert known.find("a") is None
