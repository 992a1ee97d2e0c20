import pytest

from arena.client.remote import Remote
from arena.protocol.refusal import Refusal
from arena.web.http.origins import Origins

LOCAL = Origins("127.0.0.1", None)
CLASSROOM = Origins("0.0.0.0", None)
PROXIED = Origins("127.0.0.1", Remote.parse("https://arena.example"))
SECURE = Origins("0.0.0.0", None, is_secure=True, certified=["arena.example"])


@pytest.mark.parametrize(
    ("origins", "host", "origin", "refusal"),
    [
        (LOCAL, "localhost:8000", None, None),
        (LOCAL, "[::1]:8000", "http://[::1]:8000", None),
        (LOCAL, "localhost:8000", "http://localhost:3000", "bad_origin"),
        (LOCAL, "localhost:8000", "null", "bad_origin"),
        (LOCAL, "other.example:8000", "http://other.example:8000", "bad_host"),
        (LOCAL, "localhost.other.example", None, "bad_host"),
        (LOCAL, "other.example@localhost", None, "bad_host"),
        (LOCAL, "192.0.2.7:8000", None, "bad_host"),
        (LOCAL, "[", None, "bad_host"),
        (LOCAL, None, None, "bad_host"),
        (CLASSROOM, "192.0.2.7:8000", "http://192.0.2.7:8000", None),
        (CLASSROOM, "192.0.2.7:8000", "http://192.0.2.8:8000", "bad_origin"),
        (CLASSROOM, "other.example", None, "bad_host"),
        (PROXIED, "arena.example", "https://arena.example", None),
        (PROXIED, "127.0.0.1:8000", "https://arena.example", None),
        (PROXIED, "arena.example", "http://arena.example", "bad_origin"),
        (PROXIED, "arena.example", "https://other.example", "bad_origin"),
        (PROXIED, "192.0.2.7", None, "bad_host"),
        (SECURE, "arena.example:8443", "https://arena.example:8443", None),
        (SECURE, "arena.example", "http://arena.example", "bad_origin"),
        (SECURE, "other.example", None, "bad_host"),
    ],
)
def test_host_and_origin(origins, host, origin, refusal):
    try:
        code = origins.check(host, origin)
    except Refusal as error:
        code = error.code
    assert code == refusal


def test_only_a_proxy_on_this_machine_may_name_the_client():
    assert PROXIED.client_address("127.0.0.1", "forged, 192.0.2.7") == "192.0.2.7"
    assert PROXIED.client_address("192.0.2.9", "192.0.2.7") == "192.0.2.9"
    assert LOCAL.client_address("127.0.0.1", "192.0.2.7") == "127.0.0.1"
