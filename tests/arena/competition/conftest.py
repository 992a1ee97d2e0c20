import pytest

from arena.storage.store import Store
from tests.support.competitions import FakeClock


@pytest.fixture
def store(location):
    with Store(location, create=True) as store:
        yield store


@pytest.fixture
def clock():
    return FakeClock()
