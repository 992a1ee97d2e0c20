"""Release 2's entries, extensions and finals keep their meaning."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from arena.competition.entries.download import handed_in
from arena.competition.milestones import Milestone
from arena.competition.registry import find_served
from arena.storage.store import Store
from tests.support.stores import execute

SAMPLE = Path(__file__).parents[2] / "data" / "hosted-release-2" / "arena.db"
HOSTED = "SELECT id FROM tournaments WHERE competition = 1 ORDER BY id"
OLDEST = """(
    SELECT version FROM versions AS v WHERE v.competition = entries.competition
    AND v.team = entries.team AND status = 'passed' ORDER BY id LIMIT 1
)"""


@pytest.mark.parametrize("chosen", ["upload", OLDEST])
def test_what_played_for_each_team_counts_by_its_own_deadline(tmp_path, chosen):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute(f"UPDATE entries SET upload = {chosen}, deadline = '2999-01-01T17:00:00+01:00'")
        old.execute("UPDATE tournaments SET role = 'final' WHERE competition IS NOT NULL")
        before = dict(old.execute("SELECT team, upload FROM entries WHERE competition = 1"))
    with Store(path) as store:
        settings = find_served(store, "dots").settings
        due = Milestone(deadline=datetime(2998, 1, 1, tzinfo=UTC))
        teams = handed_in(store, settings.model_copy(update={"milestones": (due,)}), due)
        hosted = [number for (number,) in execute(path, HOSTED)]
        assert store.tournaments.finals(1, "main") == hosted != []
        claims = store.entries.claims(1)
    assert {each.team: each.upload and each.upload.version for each in teams} == before
    assert (claims["visitor"], claims["twin"]) == ("v1", None)
    assert {each.deadline.year for each in teams} == {2999}
