"""Models in stored runs and commands: their clock, their limit, resuming, and who gets the key."""

import asyncio
import threading
from pathlib import Path

import pytest

from arena.analysis.model_usage import UsageTally
from arena.common.errors import ArenaError, ArenaFault
from arena.common.units import parse_count
from arena.competition.rubric import OpponentMark
from arena.execution import queue
from arena.execution.job import GameJob
from arena.execution.local import LocalExecutor
from arena.games import find_game
from arena.packages.discovery import find_each
from arena.storage.store import Store
from arena.tournament.run_options import RunOptions
from arena.tournament.running import Observer, TournamentRun
from arena.tournament.starting import MatchOptions, TournamentOptions, new_tournament
from arena.tournament.stored import StoredTournament
from tests.support.bots import FIRST_LINE, write
from tests.support.command import arena_json, read_games, run_arena
from tests.support.model_endpoint import BOT, KEY, MODEL, TOKENS, failing, playing_well, saying
from tests.support.needs import needs_sandbox

DOTS = find_game("dots")
UNSEEDED = """
    import secrets
    def calculate_move(gamestate):
        return secrets.choice(findLegalMoves(gamestate["Grid"]))
"""


def options(kind=MatchOptions, **given):
    usual = {"games": 1, "boxes": "2x2", "move_time": "60", "concurrency": 1, "seed": 1}
    return kind.model_validate(usual | given)


def run(plan, settings):
    with new_tournament(plan, settings) as stored:
        settings.on_queue(stored.plan.bots, TournamentRun(stored, Observer()).check_and_run)
        return [stored.store.games.record(id) for id in stored.store.tournaments.seeds(stored.id)]


def match(opponent="greedy", first=BOT, **given):
    settings = options(**given)
    return run(settings.plan(first, opponent), settings)


def usage_in(games):
    tally = UsageTally()
    for game in games:
        tally.add(game)
    [usage] = tally.bots
    return usage


def test_a_model_has_minutes_and_its_opponent_keeps_the_games_clock(endpoint):
    def clocks(opponent, **given):
        plan = options(**given).plan(BOT, opponent)
        spec = plan.job(GameJob, plan.bots).spec
        return [spec.start_for(seat).settings["move_ms"] for seat in (0, 1)]

    assert clocks("greedy", move_time=None) == [600_000, 1000]
    assert clocks("greedy", move_time="2") == [600_000, 2000]
    assert clocks("greedy", move_time_of=[f"{BOT}=3"]) == [3000, 60_000]
    assert clocks("llm:other", move_time="2") == [2000, 2000]


@pytest.mark.parametrize("text", ["1500000", "1,500,000", "1 500 000", "1500k", "1.5M"])
def test_a_limit_is_read_as_people_write_it(text):
    assert parse_count(text, "--token-limit") == 1_500_000


@pytest.mark.parametrize("text", ["0", "-5", "500.000", "1,5M", "many"])
def test_an_unclear_limit_is_refused(text):
    with pytest.raises(ArenaError, match="--token-limit must be"):
        parse_count(text, "--token-limit")


def test_a_void_game_goes_on_from_its_last_answer(endpoint):
    endpoint.script = [playing_well, playing_well, "Pass.", failing(503), failing(503)]
    write(Path("unseeded.py"), UNSEEDED)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("arena.llm.endpoint.PATIENCE_SECONDS", 0)
        [game] = match("unseeded.py")
    usage = usage_in([game])
    assert (game.result.reason, usage.illegal_answers) == ("completed", 1)
    assert usage.answers == endpoint.answered
    assert endpoint.requests[3] == endpoint.requests[5]


def test_a_dead_endpoint_decides_no_game(endpoint, monkeypatch):
    monkeypatch.setattr(queue, "FEW_ATTEMPTS", 2)
    endpoint.usual = None
    with pytest.raises(ArenaFault, match="cannot be reached"):
        match()
    with Store(Path("arena.db")) as store:
        assert not store.tournaments.seeds(1)


def test_a_limit_holds_over_sittings_and_no_answer_is_paid_for_twice(endpoint, location):
    settings = options(games=2, concurrency=2, token_limit=TOKENS).model_copy(
        update={"db": location}
    )
    write(Path("unseeded.py"), UNSEEDED)
    both = threading.Barrier(2, timeout=60)
    endpoint.script = [lambda _: (both.wait(), "Pass.")[1]] * 2
    with new_tournament(settings.plan(BOT, "unseeded.py"), settings) as stored:

        def sitting(limit):
            stored.replace_plan(stored.plan.model_copy(update={"token_limit": limit}))
            settings.on_queue(stored.plan.bots, TournamentRun(stored, Observer()).check_and_run)

        for _ in range(2):
            with pytest.raises(ArenaError, match=f"110 tokens is reached, with {2 * TOKENS} spent"):
                sitting(TOKENS)
        with pytest.raises(ArenaError, match="is reached"):
            sitting(6 * TOKENS)
        assert endpoint.answered in (6, 7)
        sitting(None)
        usage = usage_in(map(stored.store.games.record, stored.store.tournaments.seeds(stored.id)))
        assert usage.input_tokens + usage.output_tokens == endpoint.answered * TOKENS
        assert (usage.illegal_answers, stored.store.paid.tokens("t1")) == (2, {})


@pytest.mark.parametrize(("key", "model"), [("sk-wrong-key", MODEL), (KEY, "nobody")])
def test_a_wrong_key_or_model_stops_a_tournament_before_any_game(endpoint, monkeypatch, key, model):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    settings, plan = options(TournamentOptions).with_plan(
        ["greedy", "random", f"llm:{model}"], None
    )
    with pytest.raises(ArenaError, match="refuses") as stop:
        run(plan, settings)
    with Store(Path("arena.db")) as store:
        assert not StoredTournament(store).stages() and key not in str(stop.value)


SPY = f"import os\nprint(sorted(os.environ.items()))\n{FIRST_LINE}"


@pytest.mark.parametrize("sandbox", [None, pytest.param(True, marks=needs_sandbox)])
def test_no_other_bot_build_or_file_gets_the_key(endpoint, sandbox):
    write(Path("spy/bot.py"), f"{SPY}print(open('built.txt').read())")
    write(Path("spy/bot.toml"), 'entry = "bot.py"\nbuild = "env > built.txt"')
    endpoint.usual = lambda request: f"Your key is {KEY}.\n{playing_well(request)}"
    [game] = match("spy", sandbox=sandbox, log="log.jsonl")
    printed = game.players[1].output[0].text
    assert "('PATH'" in printed and "\nPATH=" in printed and "OPENAI_" not in printed
    assert KEY not in game.to_json()
    assert not any(KEY.encode() in file.read_bytes() for file in Path().glob("*.*"))


def test_only_the_users_own_bot_has_the_key_and_only_where_no_model_plays(endpoint):
    for name in ("own.py", "class/ann.py", "class/bob.py"):
        write(Path(name), f"{SPY}# {name}")
    settings, plan = options(TournamentOptions, no_sandbox=True).with_plan(
        ["own.py", "class"], None
    )
    players = [player for game in run(plan, settings) for player in game.players]
    assert {each.name for each in players if KEY in each.output[0].text} == {"own"}


def test_no_job_of_a_server_a_mark_or_a_cluster_can_spend_the_key(endpoint):
    bots = find_each([BOT, "greedy"], DOTS)

    async def as_a_server_would():
        async with LocalExecutor() as executor:
            await executor.run([GameJob.of(bots, "dots", {"dots": [2, 2], "move_ms": 1000})])

    with pytest.raises(ArenaError, match="plays only in"):
        asyncio.run(as_a_server_would())
    with pytest.raises(ArenaError, match="plays only in"):
        OpponentMark.model_construct(opponent=f"boss={BOT}").fitted_to(DOTS, Path())
    with pytest.raises(ArenaError, match="leave out --cluster"):
        RunOptions(cluster="tcp://127.0.0.1:1").on_queue(bots, None)
    write(Path("team/bot.toml"), f'run = "{BOT}"')
    assert not find_each(["team"], DOTS)[0].is_model
    assert not endpoint.requests


def test_a_match_is_capped_resumed_summed_up_replayed_and_debugged(endpoint, tmp_path):
    thought = "\x1b[31m<b>" + "x" * 40_000 + "END"
    endpoint.script = ["Pass."]
    endpoint.usual = lambda request: saying(playing_well(request), reasoning=thought)
    game = ("--games", 1, "--boxes", "2x2", "--move-time", 60, "--seed", 1, "--log", "log")
    stop = run_arena("match", BOT, "safe-move", *game, "--token-limit", 300, cwd=tmp_path, status=2)
    assert "330 spent" in stop.stderr and "arena resume t1" in stop.stderr
    [usage] = arena_json("resume", "--token-limit", "1M", cwd=tmp_path)["models"]
    assert (usage["answers"], usage["illegal_answers"]) == (endpoint.answered, 1)
    assert usage["input_tokens"] == 100 * endpoint.answered

    judged = [move for move in arena_json("analyze", 1, cwd=tmp_path)["moves"] if not move["seat"]]
    assert 2 * usage["boxes_lost"] == sum(move["cost"] for move in judged) > 0
    assert f"it lost {usage['boxes_lost']} box" in run_arena("results", cwd=tmp_path).stdout
    assert read_games(tmp_path / "log")[0]["players"][0]["model"] == MODEL
    shown = run_arena("replay", 1, cwd=tmp_path).stdout
    assert shown.count("xEND") == usage["moves"] and "\x1b" not in shown

    endpoint.requests.clear()
    shown = run_arena("debug", BOT, 1, cwd=tmp_path).stdout
    assert len(endpoint.requests) == 1 and shown.count("xEND") == 2 and "as in the game" in shown


def test_puzzles_are_capped_and_go_on_without_paying_twice(endpoint, tmp_path):
    some = ("puzzles", BOT, "--theme", "capture", "--depth", "shallow")
    stop = run_arena(*some, "--token-limit", 300, cwd=tmp_path, status=2)
    assert "go on from there" in stop.stderr and endpoint.answered >= 3
    report = arena_json(*some, cwd=tmp_path)
    assert report["total"] == report["models"][0]["answers"] == endpoint.answered
