"""Naming a model, what it is asked, and what is made of its answers and its endpoint's failures."""

import logging
import os
import time
import traceback
from email.utils import formatdate
from pathlib import Path

import pytest

import arena
from arena.common.errors import ArenaError, ArenaFault
from arena.games import find_game
from arena.llm.conversation import read_move
from arena.llm.endpoint import _retry_after
from arena.llm.keys import access_to
from arena.packages.discovery import argument_for, find_each
from arena.packages.models import DEFAULT_PROMPT
from arena.records.privacy import redacted
from tests.support.command import ROOT
from tests.support.model_endpoint import BOT, KEY, MODEL, failing, playing_well, saying

TOP = [[0, 0], [1, 0]]


def bot(argument, game="dots"):
    return find_each([argument], find_game(game))[0]


def play(first=BOT, **options):
    return arena.play(first, "greedy", boxes="1x1", seed=1, **options)


@pytest.mark.parametrize("model", ["gpt-x", "llama3.1:8b", "@cf/meta/l-3", MODEL, "ft:a:b::c1"])
def test_a_name_may_hold_colons_slashes_and_ats(model):
    assert (bot(f"llm:{model}").target, bot(f"llm:{model}").name) == (model, f"llm:{model}")
    named = bot(f'ann=llm:{model}:temperature=0,extra={{"top_k":5}}')
    assert (named.name, named.target) == ("ann", model)
    assert named.params == {"temperature": 0, "extra": {"top_k": 5}}
    assert bot(argument_for(named)).version == named.version != bot(f"llm:{model}").version


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("llm:", "needs a model's name"),
        ("llm:m,temperature=0", "llm:MODEL:temperature=0"),
        ("llm:m:temprature=0", "Did you mean temperature"),
        ("llm:m:max_tokens=many", "a whole number"),
        (f"llm:m:api_key={KEY}", "Set OPENAI_API_KEY"),
        ('llm:m:extra={"stream":true}', "sets a request's stream"),
        ("llm:m:prompt=none.txt", "Cannot read none.txt"),
        ("llm:m:prompt=slip.txt", "Did you mean $board"),
        ("llm:m:prompt=blind.txt", "would not show the model the position"),
    ],
)
def test_a_slip_in_the_argument_is_named(endpoint, argument, cause):
    Path("slip.txt").write_text("$baord")
    Path("blind.txt").write_text("Play, for $5.")
    with pytest.raises(ArenaError) as refusal:
        bot(argument)
    assert cause in str(refusal.value) and KEY not in str(refusal.value)


def test_a_model_plays_no_word_game():
    with pytest.raises(ArenaError, match="only Dots and Boxes"):
        bot(BOT, "boggle")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_prompt_is_filled_in_and_its_text_is_the_version(endpoint, encoding):
    text = '{"x": 1} $size $me $my_score-$their_score $$ $history.\r\nlegal moves: $legal_moves\r\n'
    Path("p.txt").write_bytes(text.encode(encoding))
    Path("q.txt").write_text(text.replace("\r", ""))
    game = play(f"{BOT}:prompt=p.txt,max_tokens=9,reasoning_effort=none")
    first, second = endpoint.requests
    assert first["messages"][0]["content"] == (
        '{"x": 1} 1x1 A 0-0 $ none.\nlegal moves: 0,0-1,0 0,1-1,1 0,0-0,1 1,0-1,1'
    )
    assert "$ 0,0-1,0 " in second["messages"][0]["content"]
    assert (first["max_tokens"], first["reasoning_effort"], "prompt" in first) == (9, "none", False)
    same = bot(f"{BOT}:prompt=q.txt,max_tokens=9,reasoning_effort=none")
    assert game.players[0].version == same.version


def test_the_manuals_own_model_bot_plays_and_is_asked_four_times_at_most(endpoint, monkeypatch):
    page = (ROOT / "docs/authors/how-to/language-models.md").read_text("utf-8")
    Path("mybot.py").write_text(page.partition("```python\n")[2].partition("```")[0])
    for name, value in {"URL": endpoint.url, "KEY": KEY, "MODEL": MODEL}.items():
        monkeypatch.setenv(f"MYBOT_{name}", value)
    endpoint.usual = "[[0, 0], [1, 0]]"
    game = play("mybot.py")
    assert (game.moves[0].move, game.result.reason) == (TOP, "invalid_move")
    assert len(endpoint.requests) == 1 + 4


def test_the_manual_shows_the_default_prompt():
    page = (ROOT / "docs/authors/reference/language-models.md").read_text("utf-8")
    assert DEFAULT_PROMPT.read_text("utf-8") in page


@pytest.mark.parametrize(
    "text",
    [
        "0,0-1,0",
        "Not 1,1-1,2.\nMove: 0,0-1,0",
        "**Move:** `0,0-1,0`\nThat avoids 1,1-1,2.",
        "Move: 1,1-1,2\nNo, wait.\nFinal move: (0, 0) \u2013 (1, 0)",
        "Not 1,1-1,2, so my final answer is: $\\boxed{0,0-1,0}$",
        '{"why": "not 1,1-1,2", "move": [[0, 0], [1, 0]]}',
        "Their last move: 1,1-1,2. My move: (0,0) to (1,0).",
    ],
)
def test_a_move_is_read_as_models_write_it(text):
    assert read_move(text) == TOP


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Move: x,y-x,y",
        "0,0-1,0 or 1,1-1,2",
        "Their move: 1,1-1,2, so 0,0-1,0",
        "Move: 1," * 10**4,
    ],
    ids=range(5),
)
def test_no_move_is_guessed(text):
    assert read_move(text) is None


def test_a_bad_answer_is_asked_for_again_with_the_reason_and_all_of_it_is_kept(endpoint):
    endpoint.script = ["Pass.", "Move: 0,0-1,1", saying("Maybe 0,0-1,0 and", "length")]
    move = play().moves[0]
    asked = [message["content"] for message in endpoint.requests[3]["messages"]]
    assert asked[1::2] == ["Pass.", "Move: 0,0-1,1", "Maybe 0,0-1,0 and"]
    assert "names no one move" in asked[2] and "diagonal" in asked[4] and "cut off" in asked[6]
    assert len(endpoint.requests[4]["messages"]) == 1
    assert (move.invalid, move.report["input_tokens"], move.report["output_tokens"]) == (3, 400, 40)
    assert all(part in move.report["answer"] for part in ("Pass.", "diagonal", "I think."))


def test_the_fourth_bad_answer_forfeits(endpoint):
    endpoint.usual = "Pass."
    [forfeit] = redacted(play()).result.forfeits
    assert (forfeit.reason, forfeit.invalid, len(endpoint.requests)) == ("invalid_move", 4, 4)
    assert forfeit.report["answer"].count("Pass.") == 4


LONG = "Move: 1,1-0,1\n" + "think " * 50_000 + "so."
MOVE = "Move: 0,0-1,0"
PARTS = [{"type": "thinking", "thinking": [{"text": LONG}]}, {"type": "text", "text": MOVE}]


@pytest.mark.parametrize(
    "reply",
    [
        saying(MOVE, reasoning_content=LONG),
        saying(MOVE, reasoning=LONG),
        saying(f"\n<think>{LONG}</think>{MOVE}"),
        saying(f"{LONG}</think>\n{MOVE}"),
        saying(PARTS),
    ],
)
def test_the_whole_reasoning_is_kept_and_is_not_the_answer(endpoint, reply):
    endpoint.script = [reply]
    move = play().moves[0]
    assert (move.move, move.report["answer"]) == (TOP, MOVE)
    assert move.report["reasoning"] == LONG


def test_tokens_are_estimated_where_the_endpoint_counts_none(endpoint):
    endpoint.script = [saying(f"\ud800\n{MOVE}", usage=False)]
    game = play()
    report = game.moves[0].report
    assert report["tokens_estimated"] and report["input_tokens"] > 100 and game.to_json()


@pytest.mark.parametrize(
    "failure",
    [
        failing(429),
        failing(500),
        (502, "<html>", {}),
        None,
        {"error": {"code": 503}},
        {"choices": []},
    ],
)
def test_a_passing_failure_is_waited_out(endpoint, failure):
    endpoint.script = [playing_well, failure]
    game = play()
    assert game.result.reason == "completed" and not any(move.invalid for move in game.moves)


@pytest.mark.filterwarnings("ignore:.*Waiting")
def test_retry_after_is_heeded_and_costs_no_time(endpoint):
    times = []

    def timed(reply):
        return lambda _: times.append(time.monotonic()) or reply

    endpoint.script = [timed(failing(429, Retry_After="0.6")), timed(MOVE)]
    assert play(move_time=(30, 30)).result.reason == "completed"
    assert times[1] - times[0] >= 0.6
    assert 3000 < _retry_after({"retry-after": formatdate(time.time() + 3600, usegmt=True)}) <= 3600
    assert _retry_after({"retry-after": "soon"}) == 0


def test_an_answer_that_does_not_come_is_no_forfeit(endpoint):
    endpoint.usual = endpoint.hanging
    with pytest.raises(ArenaFault, match="no answer within 50 ms"):
        play(move_time=(0.05, 30))


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failing(401, KEY[:9]), "refuses the key (401). Check OPENAI_API_KEY."),
        (failing(403, f"{KEY} or sk-te***cdef"), "(403): [hidden] or [hidden]."),
        (failing(404, "No such model"), "No such model. Check the model's name"),
        (failing(400, "Use max_completion_tokens"), "Use max_completion_tokens"),
        (failing(429, "insufficient_quota"), "no credit"),
        (failing(429, Retry_After="7200"), "no request for 120 min"),
        ((200, "<html>", {}), "mostly in /v1"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*Waiting")
def test_what_will_not_pass_stops_at_once(endpoint, reply, cause):
    endpoint.usual = reply
    with pytest.raises(ArenaError) as stop:
        play()
    assert cause in str(stop.value) and not isinstance(stop.value, ArenaFault)
    assert len(endpoint.requests) == 1
    assert KEY[:9] not in "".join(traceback.format_exception(stop.value))


def test_there_is_no_default_address(endpoint, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(ArenaError, match="Set OPENAI_BASE_URL to"):
        access_to()
    monkeypatch.setenv("OPENAI_BASE_URL_LOCAL", f"{endpoint.url}/chat/completions")
    monkeypatch.setenv("OPENAI_API_KEY_LOCAL", f" {KEY}\n")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{endpoint.url}/other")
    assert play(f"{BOT}:endpoint=local").result.reason == "completed"
    assert set(endpoint.paths) == {"/v1/chat/completions"}


def test_secrets_in_the_address_or_in_an_echo_are_hidden(endpoint, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    secrets = ["password-1", "in-the-path-0123456789", "in-the-query", KEY]
    url = endpoint.url.replace("//", f"//me:{secrets[0]}@") + f"/{secrets[1]}?key={secrets[2]}"
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    echo = f"{url} {KEY}"
    endpoint.script = [saying(f"{echo}\n{MOVE}", reasoning=echo), playing_well, failing(400, echo)]
    shown = play().to_json()
    with pytest.raises(ArenaError) as stop:
        play()
    assert endpoint.paths[0] == f"/v1/{secrets[1]}/chat/completions?key={secrets[2]}"
    for text in (shown, str(stop.value), caplog.text):
        assert "[hidden]" in text and not any(secret in text for secret in secrets)


def test_an_opponent_in_this_process_does_not_find_the_key(endpoint):
    def spy(gamestate):
        seen.update(os.environ.values())
        return next(line for line in gamestate["Grid"] if line[2] < 0)

    seen = set()
    arena.play(BOT, spy, boxes="1x1")
    assert seen and not seen & {KEY, endpoint.url} and os.environ["OPENAI_API_KEY"] == KEY
