import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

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
def package_cache(tmp_path_factory):
    """What tests unpack, build and install stays out of the user's own cache."""
    os.environ["ARENA_PACKAGES"] = str(tmp_path_factory.mktemp("packages"))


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
