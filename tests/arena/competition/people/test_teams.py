import pytest

from arena.common.errors import StoreError
from arena.competition.people import teams
from arena.competition.people.teams import Teams
from arena.protocol.refusal import Refusal
from tests.support.stores import execute


async def test_the_names_are_limited(store, clock, monkeypatch):
    monkeypatch.setattr(teams, "MAX_NAMES", 1)
    known = Teams(store, clock)
    await known.register("a")
    with pytest.raises(Refusal, match="1 names at most"):
        await known.register("b")


async def test_a_name_that_could_not_be_stored_stays_free(store, clock):
    known = Teams(store, clock)
    execute(store.location, "ALTER TABLE teams RENAME TO gone")
    with pytest.raises(StoreError):
        await known.register("a")
    assert known.find("a") is None


async def test_an_invitation_stays_the_same_beside_the_own_token_until_a_reset(store, clock):
    known = Teams(store, clock)
    own, invited = await known.register("a"), await known.invite("a", "key")
    known = Teams(store, clock)
    assert known.holder_of(own).name == known.holder_of(invited).name == "a"
    assert await known.invite("a", "key") == invited
    assert invited not in str(execute(store.location, "SELECT * FROM teams"))
    await known.reset(known.find("a"))
    assert known.holder_of(own) is known.holder_of(invited) is None
    assert await known.invite("a", "key") != invited
