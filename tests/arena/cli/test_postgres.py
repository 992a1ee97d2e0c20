"""The commands with a store in PostgreSQL."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.common import extras
from arena.common.errors import ArenaError
from arena.common.locations import parse_location
from arena.storage.store import Store
from tests.support.command import arena_json, read_games, refusal, run_arena, start_arena
from tests.support.hosting import QUICK_GAMES, Hosted
from tests.support.needs import needs_postgres, needs_sandbox
from tests.support.postgres import PASSWORD
from tests.support.stores import count_games, stored_games
from tests.support.waiting import command_of, wait_until
from tests.support.wire_bot import WireBot, duel

pytestmark = needs_postgres


def test_a_tournament_goes_on_through_a_crash_and_shows_no_password(
    postgres_url, postgres, tmp_path
):
    (tmp_path / "t.toml").write_text(f'db = "{postgres_url}"\nboxes = "2x2"\nmove-time = "60s"\n')
    options = "--config", "t.toml", "--games", 600, "--concurrency", 1, "--log", "games.jsonl"
    location = parse_location(postgres_url)
    with start_arena("tournament", "random", "greedy", *options, cwd=tmp_path) as command:
        wait_until(lambda: count_games(location))
        postgres.kill()
        wait_until(lambda: "Waiting for it." in (line := command.stderr.readline()) or not line)
        postgres.start()
        printed, complaints = command.communicate()
    assert (command.returncode, complaints.strip()) == (0, f"{location} can be reached again.")
    assert f"--db {location}" in printed
    games = stored_games(location)
    assert [game["id"] for game in games] == list(range(1, 601))
    assert games == read_games(tmp_path / "games.jsonl")
    with Store(location) as store:
        assert PASSWORD not in printed + repr(tuple(store.tournaments.find(1)))
    # As printed, with the password from elsewhere.
    environment = os.environ | {"PGPASSWORD": PASSWORD}
    assert arena_json("results", "--db", location, cwd=tmp_path, env=environment)["games"] == 600
    assert [each.name for each in tmp_path.iterdir() if "postgres" in each.name] == []


def test_a_mistake_gets_one_line_without_the_password(postgres_url, postgres, tmp_path):
    (tmp_path / "t.toml").write_text(f"db = {postgres_url}\n")
    mistakes = {
        (
            "results",
            "--db",
            postgres_url.replace(PASSWORD, f"{PASSWORD}@x"),
        ): "Give the password in",
        ("results", "--db", postgres.url("nothing")): "does not exist. Make it with createdb.",
        ("results", "--db", f"{postgres_url}?sslmod=require"): "sslmod",
        ("results", "--db", postgres_url): "holds no games",
        ("serve", postgres_url): "arena:***@",
        ("tournament", "--config", "t.toml"): "not valid TOML",
    }
    for arguments, expected in mistakes.items():
        line = refusal(*arguments, cwd=tmp_path)
        assert expected in line
        assert PASSWORD[:6] not in line


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    with pytest.raises(ArenaError, match=r'pip install "\.\[postgres\]"'):
        Store(parse_location("postgresql:///arena"))


@needs_sandbox
def test_a_server_loses_nothing_while_its_database_is_down(postgres_url, postgres, tmp_path):
    location = parse_location(postgres_url)
    with (
        Hosted(tmp_path, *QUICK_GAMES, "--db", postgres_url) as server,
        ThreadPoolExecutor() as pool,
    ):
        token = server.register("red")
        first, second, state = duel(server)
        postgres.kill()
        wait_until(lambda: server.request("GET", "/api/health").status_code == 503)
        first.move(state)
        endings = [pool.submit(bot.finish) for bot in (first, second)]
        upload = pool.submit(server.submit, "red", token, "from bots.greedy import calculate_move")
        postgres.start()
        assert all(each.result()["gamestate"]["GameStatus"] != "ABORTED" for each in endings)
        assert upload.result().is_success
        assert server.get(f"/games/{first.game}")["id"] == first.game
        server.ladder_row("red", played=2)
        for path in ("/", "/bots/red", "/games", f"/games/{first.game}", "/tournaments"):
            page = server.request("GET", path)
            assert (page.status_code, PASSWORD in page.text) == (200, False)
        assert not any(PASSWORD in str(command_of(each)) for each in server.processes()[1:])

        elsewhere = os.environ | {"ARENA_CONFIG": str(tmp_path / "another machine")}
        for command in (
            ("serve", "--port", 0, "--db", postgres_url),
            ("copy", postgres_url, "copy.db"),
        ):
            assert "server is using" in refusal(*command, cwd=tmp_path, env=elsewhere)
        here = {"cwd": tmp_path, "env": server.environment}
        assert "red" in run_arena("admin", "list", "--db", location, **here).stdout
        assert "secrets" in run_arena("backup", "backup.db", "--db", postgres_url, **here).stdout
        postgres.stop()
        wait_until(lambda: server.request("GET", "/api/health").status_code == 503)
        assert server.stop() == 0
    assert PASSWORD not in server.output
    postgres.start()
    backed_up = stored_games(tmp_path / "backup.db")
    assert len(backed_up) >= 3
    assert all(game in stored_games(location) for game in backed_up)
    with Store(location) as store:
        assert [each.status for each in store.entries.uploads(1)] == ["passed"]


def test_a_served_store_moves_with_its_tokens_and_secrets(postgres_url, postgres, tmp_path):
    with Hosted(tmp_path, *QUICK_GAMES) as server:
        (bot := WireBot(server)).play("random")
    here = {"cwd": tmp_path, "env": server.environment}
    printed = run_arena("copy", "arena.db", postgres_url, **here).stdout
    assert "checked its 1 game." in printed
    assert PASSWORD not in printed
    assert "is not empty" in refusal("copy", postgres_url, "arena.db", **here)
    secrets = {
        run_arena("admin", "secret", "--db", db, **here).stdout for db in (postgres_url, "arena.db")
    }
    assert len(secrets) == 1
    with Hosted(tmp_path, *QUICK_GAMES, "--db", postgres_url) as server:
        WireBot(server, bot.name, token=bot.token).play("random")
        # Another server gets in first, as if the database had restarted.
        (process := server.processes()[0]).suspend()
        postgres.restart()
        with Store(parse_location(postgres_url)) as other:
            other.keep_servers_off("")
            process.resume()
            assert server.process.wait() == 2
        assert "Error: Another server is using" in server.complaints
    assert len(stored_games(parse_location(postgres_url))) == 2
