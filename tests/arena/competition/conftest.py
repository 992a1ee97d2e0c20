import pytest

from arena.storage.store import Store
from tests.support.competitions import FakeClock


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "arena.db", create=True) as store:
        yield store


@pytest.fixture
def clock():
    return FakeClock()
