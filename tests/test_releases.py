"""What users stored with a release still opens, whole. Never rewrite a release's samples.

A sample store has every format, game and kind of bot, forfeits, an analysis, a ladder with an
upload and a ban, and a match that was stopped halfway. Its log has the same games.
"""

import json
import shutil

import pytest

import arena
from arena.storage.store import Store
from tests.support.command import ROOT, arena_json, read_games, run_arena
from tests.support.hosting import Hosted
from tests.support.wire_bot import WireBot


@pytest.fixture(params=sorted((ROOT / "tests" / "data").glob("release-*")), ids=lambda p: p.name)
def sample(request, tmp_path, monkeypatch):
    """A copy, on a machine that has none of its word lists."""
    monkeypatch.setenv("ARENA_ASSETS", str(tmp_path / "assets"))
    return shutil.copytree(request.param, tmp_path / "sample")


@pytest.fixture
def expected(sample):
    return json.loads((sample / "expected.json").read_text(encoding="utf-8"))


def holds(now, then):
    """Whether all that was there still is. A later release may add keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_the_log_reads_whole_and_replays(sample):
    records = list(arena.read_log(sample / "games.jsonl"))
    assert {record.game for record in records} == {"dots", "boggle", "scrabble", "wordsearch"}
    read = [json.loads(record.to_json()) for record in records]
    assert holds(read, read_games(sample / "games.jsonl"))
    assert all(record._repr_svg_().startswith("<svg") for record in records)


def test_the_store_holds_the_same_games(sample):
    run_arena("export", "--all", "--output", "exported.jsonl", cwd=sample)
    assert holds(read_games(sample / "exported.jsonl"), read_games(sample / "games.jsonl"))


def test_every_tournament_has_its_results(sample, expected):
    assert len(expected["results"]) >= 10
    for results in expected["results"]:
        assert holds(arena_json("results", results["id"], cwd=sample), results), results["id"]


def test_an_analysis_is_kept_unless_release_1_made_it_whose_solver_could_err(sample, expected):
    with Store(sample / "arena.db") as store:
        kept = store.games.analysis(expected["analysis"]["id"])
    if "chances" in expected["analysis"]:
        assert holds(json.loads(kept), expected["analysis"])
    else:
        assert kept is None


def test_the_stopped_match_is_played_to_its_end(sample, expected):
    [stopped] = [results for results in expected["results"] if not results["finished"]]
    before = read_games(sample / "games.jsonl")
    run_arena("resume", stopped["id"], "--allow-changes", "--log", "games.jsonl", cwd=sample)
    assert stopped["games"] == 2
    assert arena_json("results", stopped["id"], cwd=sample)["games"] == 4
    assert read_games(sample / "games.jsonl")[:-2] == before


def test_a_server_has_its_entrants_and_their_history(sample, expected):
    token = expected["token"]
    with Hosted(sample, "--boxes", "2x2", "--move-time", "60s") as server:
        source = server.request("GET", "/api/bots/uploader/source", token)
        assert source.text == expected["source"]
        assert holds(server.get("/bots/visitor"), expected["visitor"])
        assert WireBot(server, "uploader", token=token).answer["type"] == "welcome"
        entrants = server.admin("/entrants")["entrants"]
        assert [each["name"] for each in entrants if each["banned"]] == ["banned"]
