import json

import pytest

import arena
from arena.common.errors import LogError
from arena.records import log_reader
from arena.records.log_writer import LogWriter, write_log

LINES = [
    arena.play("random", "greedy", boxes="2x2", seed=seed).to_json().replace("greedy", "Zoë")
    for seed in range(3)
]
GAMES = [json.loads(line) for line in LINES]
PLAIN = "".join(f"{line}\n" for line in LINES)
SHAPES = {
    "plain": PLAIN,
    "blank lines": "\n \n" + PLAIN.replace("\n", "\n\n"),
    "no last newline": PLAIN.rstrip(),
    "pretty": "\n".join(json.dumps(game, indent=2) for game in GAMES),
    "array": json.dumps(GAMES),
    "pretty array": json.dumps(GAMES, indent=2),
    "unknown fields": "\n".join(json.dumps({**game, "weather": [1]}) for game in GAMES),
}


def read(path):
    return [record.to_json() for record in arena.read_log(path)]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_log_reads_the_same_however_it_was_saved(tmp_path, shape, encoding, newline):
    (tmp_path / "log").write_text(SHAPES[shape], encoding=encoding, newline=newline)
    assert read(tmp_path / "log") == LINES


def test_a_log_cut_off_anywhere_in_its_last_line_gives_its_whole_games(tmp_path):
    content = PLAIN.encode()
    for cut in range(2, len(LINES[2].encode()) + 1):
        (tmp_path / "log").write_bytes(content[:-cut])
        with pytest.warns(UserWarning, match="cut off in the game at line 3"):
            assert read(tmp_path / "log") == LINES[:2]


def changed(change):
    game = json.loads(LINES[1])
    change(game)
    return json.dumps(game)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (changed(lambda game: game["moves"][3].update(game["moves"][1])), "move 4 "),
        (changed(lambda game: game["moves"][0].update(seat=1)), "move 1 .* seat 0 was to move"),
        (changed(lambda game: game["moves"].append(game["moves"][0])), "move 13 .* after the end"),
        (changed(lambda game: game["result"].update(scores=[9, 9])), "gives the scores"),
        (changed(lambda game: game["result"].update(reason="timeout")), "says timeout"),
        (changed(lambda game: game.update(format=2)), "format 2.*Upgrade"),
        (changed(lambda game: game.update(game="chess")), "chess"),
        (changed(lambda game: game.pop("players")), "players is missing"),
        (changed(lambda game: game["settings"].update(dots=[9999, 9999])), "There is no board"),
        ('{"a":' * 100_000 + "1", "nested too deeply"),
        (changed(lambda game: game.update(id=2**70)), "id: input should be less than"),
        ("name,points", "not a game of a match log"),
    ],
    ids=range(12),
)
def test_a_wrong_game_is_refused_by_its_line(tmp_path, line, message):
    (tmp_path / "log").write_text(f"{LINES[0]}\n{line}\n{LINES[2]}\n", encoding="utf-8")
    with pytest.raises(LogError, match=f"line 2: .*{message}"):
        read(tmp_path / "log")


@pytest.mark.parametrize("move_ms", [2.0**64, 2**70, -5, "soon"])
def test_a_time_that_no_game_can_have_gives_way_to_the_usual_one(tmp_path, monkeypatch, move_ms):
    (tmp_path / "log").write_text(changed(lambda game: game["settings"].update(move_ms=move_ms)))
    [record] = arena.read_log(tmp_path / "log")
    monkeypatch.setattr("time.time", lambda: 7)
    assert record.gamestate(0)["ResponseDeadline"] == 8000


def test_a_wrong_winner_is_refused(tmp_path):
    game = json.loads(arena.play("random", "random", boxes="1x1").to_json())
    game["result"]["winner"] = 0
    (tmp_path / "log").write_text(json.dumps(game))
    with pytest.raises(LogError, match="gives the winner 0, but after move 4 it is 1"):
        read(tmp_path / "log")


def test_an_oversized_document_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(log_reader, "MAX_CHARACTERS", 1000)
    (tmp_path / "log").write_text(SHAPES["pretty"])
    with pytest.raises(LogError, match="must hold one game a line"):
        read(tmp_path / "log")


@pytest.mark.parametrize("shape", SHAPES)
def test_appending_keeps_what_a_log_held(tmp_path, shape):
    (tmp_path / "log").write_text(SHAPES[shape], encoding="utf-8")
    LogWriter(tmp_path / "log").append(LINES[:1])
    assert read(tmp_path / "log") == [*LINES, LINES[0]]


@pytest.mark.parametrize("writing", [LogWriter, lambda path: write_log(path, LINES)])
def test_a_file_that_is_no_log_is_left_alone(tmp_path, writing):
    (tmp_path / "bot.py").write_text("import random")
    with pytest.raises(LogError, match="is not a match log"):
        writing(tmp_path / "bot.py")
    assert (tmp_path / "bot.py").read_text() == "import random"
