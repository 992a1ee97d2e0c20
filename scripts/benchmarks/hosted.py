"""The tests' real `arena serve`, Dask cluster and PostgreSQL, for the scripts that need one."""

import sys
from pathlib import Path

# First, because a dependency installs a package that is also called `tests`.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.support.cluster import Cluster
from tests.support.postgres import Postgres
from tests.support.server import SECRET, Server

__all__ = ["SECRET", "Cluster", "Postgres", "Server"]
