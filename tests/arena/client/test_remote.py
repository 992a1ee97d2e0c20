import pytest

from arena.client.remote import Remote
from arena.common.errors import ArenaError


@pytest.mark.parametrize(
    ("typed", "bot_url"),
    [
        ("localhost:8000", "ws://localhost:8000/ws/bot"),
        (" HTTP://Example.org:80/games/3#move=2 ", "ws://example.org/ws/bot"),
        ("wss://example.org/ws/bot", "wss://example.org/ws/bot"),
        ("http://[::1]:9/", "ws://[::1]:9/ws/bot"),
    ],
)
def test_any_address_of_a_server_will_do(typed, bot_url):
    assert Remote.parse(typed).bot_url == bot_url


@pytest.mark.parametrize(
    "typed", ["", "ftp://a", "http://", "a:b", "http://[", "a b", "a:99999", ".."]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(ArenaError, match="no server's address"):
        Remote.parse(typed)
