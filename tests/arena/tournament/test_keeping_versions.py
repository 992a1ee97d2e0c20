"""A bot's present files are kept whatever the store has seen of it before."""

from dataclasses import replace
from pathlib import Path

import pytest

from arena.authoring.comparison import CompareOptions
from arena.authoring.league.league import League, LeagueOptions
from arena.common.errors import ArenaError
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.kinds import MATCH, TRIAL_NAME, TUNING_ROUND
from arena.tournament.stored import StoredTournament
from tests.support.bots import write
from tests.support.versions import find, like

OPTIONS = LeagueOptions(games=0)


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("mybot.py"), like("greedy", "first"))
    with Store(Path("arena.db"), create=True) as store:
        yield store


def enter(store, kind, bots):
    plan = OPTIONS.plan(["greedy"]).model_copy(update={"kind": kind, "bots": bots})
    StoredTournament.create(store, plan)


def test_values_that_a_tuning_has_just_tried_can_join_a_league(store):
    [bot] = find("mybot.py:depth=3")
    with with_snapshots([replace(bot, name=f"{TRIAL_NAME}1")], store.snapshots) as trials:
        enter(store, TUNING_ROUND, trials)
    league = League(store, OPTIONS.plan(["mybot.py:depth=3"]), OPTIONS)
    assert league.members[bot.version].is_present


def test_a_comparison_starts_afresh_after_a_version_from_release_2(store):
    enter(store, MATCH, find("mybot.py"))
    write(Path("mybot.py"), like("greedy", "second"))
    [second] = find("mybot.py")
    with pytest.raises(ArenaError, match="is kept there"):
        CompareOptions().plan("mybot.py")
    write(Path("mybot.py"), like("greedy", "third"))
    assert CompareOptions().plan("mybot.py").bots[1].version == second.version
