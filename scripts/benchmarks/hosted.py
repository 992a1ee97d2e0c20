"""The tests' real `arena serve`, Dask cluster and PostgreSQL, for the scripts that need one."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

# First, because a dependency installs a package that is also called `tests`.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.support.cluster import Cluster
from tests.support.postgres import Postgres
from tests.support.server import SECRET, Server

__all__ = ["SECRET", "Cluster", "Postgres", "Server", "served_course"]


@contextmanager
def served_course(roster: str) -> Iterator[Server]:
    """Serve a course with this roster from an empty folder, with nothing in its cache."""
    with tempfile.TemporaryDirectory() as name:
        Path(name, "roster.csv").write_text(roster)
        Path(name, "course.toml").write_text('name = "course"\nroster = "roster.csv"\n')
        with Server(Path(name), "course.toml", ARENA_PACKAGES=str(Path(name, "cache"))) as server:
            yield server
