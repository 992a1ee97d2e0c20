"""Whatever a parser is given, it returns or raises ArenaError."""

import json
from contextlib import suppress
from functools import cache

import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st

import arena
from arena.cli.views import game_view
from arena.common import units
from arena.common.errors import ArenaError, InvalidMove
from arena.common.settings import read_toml
from arena.games import GAMES
from arena.packages.discovery import find_each
from arena.protocol.messages import parse_bot_message
from arena.protocol.refusal import Refusal
from arena.records import narration
from arena.runner.adapters.sendable import Unsendable, as_json
from arena.tournament.options import own_options
from arena.tournament.starting import TournamentOptions

SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-2, 16)
    | st.integers(-(2**63), 2**63 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=8)
    | st.sampled_from([*GAMES, "pass", "CAT", "crash", "completed"])
)
JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner),
    max_leaves=8,
)
WORDS = ["0", "1", "7", "99999999999", "-1", "²", "٣", ".", ",", "x", "X", "ms", "s", "GB", "e9"]
WORDS += [
    "r",
    "down",
    "across",
    "pass",
    "exchange",
    "CAT",
    "qu",
    "?",
    "ß",
    " ",
    "=",
    "\0",
    "~",
    "/",
]
TYPED = st.text(max_size=20) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(WORDS), max_size=6)
)
MESSAGES = [
    {"type": "hello", "protocol": 1, "name": "me", "token": "t", "ponder": True, "resume": 1},
    {"type": "challenge", "opponent": "you", "game": "dots", "settings": {"dots": [3, 3]}},
    {"type": "move", "game_id": 1, "turn": 2, "move": [[0, 0], [1, 0]], "unsendable": None},
    {"type": "resign", "game_id": 1, "reason": "crash", "detail": "oops"},
]


@cache
def sample(game):
    options = {"boxes": "2x2"} if game == "dots" else {}
    record = arena.play("greedy", "greedy", game=game, seed=1, **options)
    return json.loads(record.to_json())


def mutated(data, value):
    """The value with one part replaced or removed."""
    keys = (
        list(value) if isinstance(value, dict) else range(len(value) if type(value) is list else 0)
    )
    if not keys or data.draw(st.integers(0, 7)) == 7:
        return data.draw(JSON)
    key, copy = data.draw(st.sampled_from(keys)), value.copy()
    if data.draw(st.integers(0, 7)) == 7:
        del copy[key]
    else:
        copy[key] = mutated(data, value[key])
    return copy


def damaged(data, content):
    start = data.draw(st.integers(0, len(content)))
    end = data.draw(st.integers(start, len(content)))
    return content[:start] + data.draw(st.binary(max_size=8)) + content[end:]


def mangled(data, document):
    if data.draw(st.booleans()):
        return damaged(data, orjson.dumps(document))
    return orjson.dumps(mutated(data, document))


def new_state(game):
    return GAMES[game].new_state(sample(game)["settings"], 1)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "input"


@given(data=st.data(), message=st.sampled_from(MESSAGES))
def test_wire_messages(data, message):
    with suppress(Refusal):
        assert parse_bot_message(mangled(data, message)).type


@pytest.mark.filterwarnings("ignore:.*cut off")
@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_log_that_is_accepted_can_be_shown(file, game, data):
    file.write_bytes(mangled(data, sample(game)))
    records = []
    with suppress(ArenaError):
        records = list(arena.read_log(file))
    for record in records:
        assert narration.title(record)
        assert list(game_view.story(record))
        assert record._repr_svg_()
        assert not record.moves or record.gamestate(0)


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_a_refused_move_changes_nothing(game, data):
    state = new_state(game)
    move = mutated(data, sample(game)["moves"][0]["move"])
    try:
        assert orjson.dumps(state.play(move).move)
    except InvalidMove:
        state.hint(move)
        assert state.gamestate(0) == new_state(game).gamestate(0)


@pytest.mark.parametrize("game", GAMES)
@given(line=TYPED)
def test_typed_moves(game, line):
    state = new_state(game)
    with suppress(InvalidMove):
        move = GAMES[game].guide(state, 0).read(line).move
        assert move is None or state.play(move)


@pytest.mark.parametrize("game", GAMES)
@given(data=st.data())
def test_settings_from_a_client(game, data):
    given_settings = mutated(data, sample(game)["settings"])
    with suppress(ArenaError):
        if isinstance(given_settings, dict):
            assert GAMES[game].describe(GAMES[game].check_settings(given_settings))


@pytest.mark.parametrize("parse", [units.parse_ms, units.parse_bytes, units.parse_size])
@given(text=TYPED)
def test_times_amounts_and_sizes(parse, text):
    with suppress(ArenaError):
        assert parse(text, "--option")


@given(prefix=st.sampled_from(["", "exec:", "leuven:ws://", "me="]), text=TYPED)
def test_bot_arguments(file, prefix, text):
    with suppress(ArenaError):
        if not text.lstrip().startswith(("/", "~", ".")):  # keep to the test's own folder
            assert find_each([prefix + text.replace("=", "")], GAMES["dots"], file.parent)[0].name


KEYS = ["bots", "format", "games", "rounds", "seed", "game", "move-time", "grace", "start_time"]
KEYS += ["db", "log", "concurrency", "sandbox", "memory", "tournament", *own_options()]


@given(data=st.data(), values=st.dictionaries(st.sampled_from(KEYS), TYPED | JSON, max_size=3))
def test_config_files(file, data, values):
    content = "\n".join(f"{key} = {json.dumps(value)}" for key, value in values.items()).encode()
    file.write_bytes(damaged(data, content) if data.draw(st.booleans()) else content)
    with suppress(ArenaError):
        read = read_toml(file, "tournament").read(TournamentOptions)
        read.check()
        assert all((read.rules("dots"), read.settings(), read.start_ms(), read.limits()))
        assert isinstance(read.bots or [], list)


@given(move=JSON | st.sets(st.integers()) | st.floats() | st.integers() | st.binary())
def test_whatever_a_bot_returns_fits_in_a_message(move):
    with suppress(Unsendable):
        frame = orjson.dumps({"type": "move", "game_id": 1, "turn": 1, "move": as_json(move)})
        assert parse_bot_message(frame).move == move
