import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from arena.common.locations import parse_location
from tests.support.hosting import server_of_the_file, shared_server  # noqa: F401
from tests.support.model_endpoint import endpoint  # noqa: F401
from tests.support.needs import needs_postgres
from tests.support.postgres import Postgres

# Property tests are seeded and untimed, unless FUZZ_EXAMPLES asks for a long run from new seeds.
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 0))
settings.register_profile(
    "arena",
    max_examples=EXAMPLES or 100,
    derandomize=not EXAMPLES,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("arena")


@pytest.fixture(scope="session", autouse=True)
def own_folders(tmp_path_factory):
    """Tests neither read nor write the user's own packages, word lists and tokens."""
    for name in ("packages", "assets", "config"):
        os.environ[f"ARENA_{name.upper()}"] = str(tmp_path_factory.mktemp(name))
    for name in [each for each in os.environ if each.startswith("OPENAI_")]:
        del os.environ[name]  # nor do they spend the user's key


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """Of an empty database, with its password. PostgreSQL is running again after the test."""
    yield (url := postgres.new_database())
    if not postgres.process:
        postgres.start()
    postgres.execute(f"DROP DATABASE {parse_location(url).name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=needs_postgres)])
def location(request, tmp_path):
    """Where a store can be made: in each kind of database in turn."""
    if request.param == "sqlite":
        return tmp_path / "arena.db"
    return parse_location(request.getfixturevalue("postgres_url"))


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and every command that a test starts would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # A large gamestate is thousands of lists, which would set off scans of all that was imported.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_make_parametrize_id(val, argname):
    # Each worker must give a test the same name, and bytes can differ: gzip's hold the time.
    return argname if isinstance(val, bytes) else None
