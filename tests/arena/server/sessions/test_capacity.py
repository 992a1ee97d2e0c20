from contextlib import suppress

import pytest
from websockets.exceptions import InvalidStatus

from arena.server.limits import Capacity, within
from tests.support.hosting import QUICK_GAMES, Hosted
from tests.support.needs import needs_sandbox
from tests.support.wire_bot import WireBot, open_socket


@pytest.mark.parametrize("concurrency", [1, 2, 64])
def test_the_shares_never_add_up_to_more_files_than_there_are(concurrency):
    wanted = Capacity(concurrency)
    for files in range(160, wanted.files + 1):
        shared = within(files, wanted)
        assert shared.files <= files
        assert shared.websockets > shared.http_connections > shared.requests > 0
    assert shared == wanted


@needs_sandbox
def test_with_few_files_the_excess_is_refused_and_games_go_on(tmp_path):
    server = Hosted(tmp_path, *QUICK_GAMES, "--concurrency", 2)
    server.open_files = 256
    with server:
        bot, token, admitted = WireBot(server), server.register("red"), 0
        for _ in range(298):
            with suppress(InvalidStatus):
                server.cleanup.enter_context(open_socket(server, "/ws/live"))
                admitted += 1
        with pytest.raises(InvalidStatus) as refused:
            WireBot(server)
        assert admitted == 63
        assert refused.value.response.body == b"This server takes 64 websockets at most.\n"
        assert bot.play("random")["gamestate"]["GameStatus"] != "ABORTED"
        assert server.submit("red", token, "from bots.greedy import calculate_move").is_success
        server.ladder_row("red", played=2)
        assert server.get("/health")["status"] == "ok"
        [line] = server.complaints.splitlines()
        assert "only 256 open files" in line
