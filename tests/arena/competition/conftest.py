from pathlib import Path

import pytest

from arena.competition.people.enrolment import Enrolment
from arena.competition.registry import Wanted, open_competitions
from arena.storage.store import Store
from tests.support.competitions import FakeClock, settings_for


@pytest.fixture
def store(location):
    with Store(location, create=True) as store:
        yield store


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def enrolled(store, clock):
    """Return a function that reads a competition's people from the store, as a restart does."""

    def enrolled(name="course", roster=Path("roster.csv"), join_code=None, **more):
        wanted = Wanted(settings_for(name=name, roster=roster, **more), Path(f"{name}.toml"))
        return Enrolment(store, open_competitions(store, [wanted])[0], join_code, clock)

    return enrolled
