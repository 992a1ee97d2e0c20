import pytest

from arena.server import limits
from tests.support.wire_bot import WireBot, duel, open_socket, status_of


def test_the_first_hello_registers_a_name_and_later_ones_need_its_token(server):
    owner = WireBot(server, "Ada")
    assert len(owner.token) >= 32
    assert owner.again().answer == {"type": "welcome", "protocol": 1, "name": "Ada"}
    assert WireBot(server, "ADA", token=owner.token).answer["name"] == "Ada"


@pytest.mark.parametrize("spelling", [str, str.upper])
@pytest.mark.parametrize("token", [None, "", "0" * 40])
def test_a_name_cannot_be_stolen(server, spelling, token):
    thief = WireBot(server, spelling(WireBot(server).name), token=token)
    assert (thief.answer["code"], thief.answer["fatal"]) == ("bad_token", True)
    assert thief.is_closed()


def test_one_bots_token_does_not_open_anothers_name(server):
    owner, other = WireBot(server), WireBot(server)
    assert WireBot(server, owner.name, token=other.token).answer["code"] == "bad_token"


def test_of_two_hellos_for_a_new_name_only_one_gets_it(server):
    with open_socket(server) as one, open_socket(server) as other:
        for socket in (one, other):
            socket.send('{"type": "hello", "protocol": 1, "name": "contested"}')
        assert sorted(
            "token" in each and "welcome" in each for each in (one.recv(), other.recv())
        ) == [False, True]


@pytest.mark.parametrize(
    "name",
    [
        "Greedy",
        "strategist",
        "housebot-x",
        "guest",
        "a" * 33,
        "a b",
        "<b>",
        "..",
        "a\n",
        "\u0430da",
    ],
)
def test_bad_and_reserved_names_are_refused(server, name):
    assert WireBot(server, name).answer["code"] == "bad_name"


def test_a_token_is_in_neither_the_store_nor_the_output(server):
    token = WireBot(server).token.encode()
    files = [*server.folder.glob("arena.db*"), server.folder / "server.log"]
    assert len(files) > 1
    assert not any(token in file.read_bytes() for file in files)


def test_a_name_holds_a_limited_number_of_connections(server):
    bot = WireBot(server)
    answers = [bot.again().answer for _ in range(limits.MAX_CONNECTIONS_PER_NAME)]
    assert [each.get("code") for each in answers[-2:]] == [None, "too_many_connections"]


def test_a_ban_turns_a_bot_out_until_it_is_lifted(server):
    first, second, _ = duel(server, settings={"move_ms": 1000})
    server.admin(f"/entrants/{first.name}/ban", {})
    assert first.error() == first.again().answer["code"] == "banned"
    assert status_of(second.finish()).startswith("WON_BY")
    server.admin(f"/entrants/{first.name}/unban", {})
    assert first.again().answer["type"] == "welcome"


def test_a_reset_replaces_the_token(server):
    bot = WireBot(server)
    token = server.admin(f"/entrants/{bot.name}/reset", {})["token"]
    assert bot.error() == bot.again().answer["code"] == "bad_token"
    assert WireBot(server, bot.name, token=token).answer["type"] == "welcome"
