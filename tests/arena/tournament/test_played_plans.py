"""A plan's kind survives the store, and an earlier plan is found by its keys."""

import json
import shutil
from dataclasses import replace

import pytest

from arena.games import find_game
from arena.packages.discovery import find_each
from arena.storage.store import Store
from arena.tournament import kinds
from arena.tournament.plan import Plan
from arena.tournament.played_plans import PlayedPlans
from arena.tournament.running import Observer
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament
from tests.support.command import ROOT, arena_json
from tests.support.make_marked_sample import GRADE
from tests.support.stores import restore_sample

MARKED = ROOT / "tests" / "data" / "marked-release-2"
REDS_MATCH, FINAL = 12, 14


@pytest.fixture
def store(location):
    restore_sample(MARKED, location)
    with Store(location) as store:
        yield store


def plan_of(kind):
    bots = find_each(["random", "greedy"], find_game("dots"))
    return Plan(kind=kind, game="dots", settings={}, rules=Rules(), bots=bots)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        *((name, False) for name in ("tournament", "match", "comparison", "tuning round")),
        ("hosted tournament", False),
        *((name, True) for name in ("marking match", "marking final", "puzzle test")),
    ],
)
def test_each_released_kind_is_read_and_written_by_its_name(name, counts):
    stored = json.loads(plan_of(kinds.MATCH).model_dump_json()) | {"kind": name}
    plan = Plan.model_validate_json(json.dumps(stored))
    assert plan.kind.counts_for_marks is counts
    assert json.loads(plan.model_dump_json()) == stored


@pytest.mark.parametrize("role", [None, "practice", "final"])
def test_of_hosted_tournaments_only_the_final_counts_for_marks(role, tmp_path):
    with Store(tmp_path / "arena.db", create=True) as store:
        kind = StoredTournament.create(store, plan_of(kinds.HOSTED), role=role).plan.kind
    assert (kind.is_hosted, kind.counts_for_marks) == (True, role == "final")


def test_release_2s_plans_are_parsed_once_and_then_found_by_their_keys(store, monkeypatch):
    match, final = (StoredTournament(store, number).plan for number in (REDS_MATCH, FINAL))
    PlayedPlans(store, Observer())
    monkeypatch.setattr(Plan, "model_validate_json", None)
    played = PlayedPlans(store, Observer())
    assert played.earlier(match) == (REDS_MATCH, True)
    assert played.earlier(match.model_copy(update={"opening": 3})) is None
    assert played.finished_alike(final.model_copy(update={"bots": []})) == [FINAL]
    assert played.has_loaded(match.bots[0], match.start_ms)
    assert not played.has_loaded(replace(match.bots[0], version="edited"), match.start_ms)


def test_only_the_matches_of_a_bot_that_is_to_play_again_are_passed_over(store):
    red, blue, final = (StoredTournament(store, n).plan for n in range(REDS_MATCH, FINAL + 1))
    played = PlayedPlans(store, Observer(), again=["blue"])
    assert [bool(played.earlier(plan)) for plan in (red, blue, final)] == [True, False, True]


def test_what_release_2_marked_is_not_played_again(tmp_path):
    folder = shutil.copytree(MARKED, tmp_path / "sample")
    before = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["marks"]
    after = arena_json(*GRADE, cwd=folder)
    for old, new in zip(before["teams"], after["teams"], strict=True):
        assert new["tournaments"] == old["tournaments"]
        # The two games of its final do not tell the teams apart.
        assert new["marks"] == old["marks"] | {"Standing": 5}
