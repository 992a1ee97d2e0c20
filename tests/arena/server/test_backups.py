"""A real server's own backups. Their rules are tested in `competition`."""

import shutil
from datetime import UTC, datetime

from arena.common.user_config import SECRET_VARIABLE
from arena.competition.rotation import choose_rotation
from tests.support.bots import write
from tests.support.command import ROOT
from tests.support.forking import forked_command
from tests.support.hosting import QUICK_GAMES, Hosted
from tests.support.waiting import is_alive, wait_until
from tests.support.wire_bot import WireBot


def backing_up(folder, *options):
    server = Hosted(folder, *QUICK_GAMES, *options)
    server.command = forked_command(str(ROOT / "tests/support/arena_with_quick_backups.py"))
    return server


def test_a_lost_machine_comes_back_from_the_latest_backup(tmp_path):
    (old := tmp_path / "old").mkdir()
    rotation = choose_rotation(old / "arena.db", tmp_path / "safe", None)
    with backing_up(old, "--backups", rotation.folder) as server:
        bot = WireBot(server)
        bot.send("queue")
        bot.play()
        row, then = server.ladder_row(bot.name, played=1), datetime.now(UTC)
        game = server.get(f"/games/{bot.game}")

        def has_later_backup():
            server.register(f"t{datetime.now(UTC):%M%S%f}")
            return any(time > then for time in rotation.backups())

        wait_until(has_later_backup)
        processes = server.processes()
        server.kill()
    assert server.complaints == ""
    wait_until(lambda: not any(map(is_alive, processes)))  # the last to close it removes its log
    shutil.rmtree(old)

    (new := tmp_path / "new").mkdir()
    shutil.copy([*rotation.backups().values()][-1], new / "arena.db")
    with Hosted(new, *QUICK_GAMES, **{SECRET_VARIABLE: ""}) as restored:
        assert restored.get(f"/games/{bot.game}") == game
        assert restored.ladder_row(bot.name, played=1)["rating"] == row["rating"]
        assert bot.name in [each["name"] for each in restored.admin("/entrants")["entrants"]]
        assert restored.request("GET", "/api/me", bot.token).status_code == 200


def test_a_backup_that_fails_is_reported_and_tried_again(tmp_path):
    blocker = write(tmp_path / "disk", "")
    with backing_up(tmp_path, "--backups", "disk/safe") as server:
        wait_until(lambda: "The store has not been backed up" in server.complaints)
        assert server.get("/health")["status"] == "ok"
        blocker.unlink()
        wait_until(lambda: list(tmp_path.glob("disk/safe/*.db")))
