from arena.server import limits
from tests.support.needs import needs_sandbox
from tests.support.wire_bot import new_name

PUTS_IT_RIGHT = """def calculate_move(gamestate):
    if not gamestate["InvalidMove"]:
        return {1}
    return findLegalMoves(gamestate["Grid"])[0]
"""


def test_a_draft_is_its_team_s_alone_and_has_a_limit(server):
    token, stranger = server.register(name := new_name()), server.register(new_name())
    path = f"/api/bots/{name}/draft"
    assert server.request("GET", path, token).json() == {"source": None, "saved_at": None}
    server.request("PUT", path, token, content="caf\u00e9\0".encode())
    too_much = b"x" * (limits.MAX_DRAFT_BYTES + 1)
    assert server.request("PUT", path, token, content=too_much).status_code == 413
    assert server.request("GET", path, token).json()["source"] == "caf\u00e9\0"
    assert {server.request(each, path, stranger).status_code for each in ("GET", "PUT")} == {401}


@needs_sandbox
def test_an_invalid_move_that_is_put_right_has_its_line_too(server):
    run = server.request("POST", "/api/runs", json={"source": PUTS_IT_RIGHT}).json()
    assert (run["error"], run["refusal_line"]) == (None, 3)
    assert "JSON cannot hold a set" in run["refusal"]
