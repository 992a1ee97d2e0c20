import socket

from tests.support.command import arena_json, refusal, run_arena
from tests.support.wire_bot import WireBot


def beside(server):
    """In the server's folder, where the secret is found without being given."""
    return {"cwd": server.folder, "env": server.environment | {"ARENA_ADMIN_SECRET": ""}}


def test_it_lists_bans_and_resets_entrants(server):
    bot, where = WireBot(server), beside(server)
    assert run_arena("admin", "ban", bot.name.upper(), **where).stdout == f"{bot.name} is banned.\n"
    listed = run_arena("admin", "list", **where).stdout.splitlines()
    assert [bot.name, "banned"] in [line.split()[:2] for line in listed]
    run_arena("admin", "unban", bot.name, **where)
    token = arena_json("admin", "reset", bot.name, **where)["token"]
    assert WireBot(server, bot.name, token=token).answer["type"] == "welcome"


def test_it_starts_a_tournament_from_elsewhere_which_results_reads_and_resume_leaves(
    server, tmp_path
):
    arguments = ("random", "greedy", "safe-move", "--format", "gauntlet", "--games", 2)
    elsewhere = {"cwd": tmp_path, "env": server.environment}
    number = arena_json("admin", "tournament", *arguments, "--url", server.url, **elsewhere)["id"]
    server.finished_tournament(number)
    assert arena_json("results", number, cwd=server.folder)["games"] == 4
    assert "gauntlet, 3 bots" in run_arena("results", number, cwd=server.folder).stdout
    assert "cannot be resumed here" in refusal("resume", number, cwd=server.folder)


def test_the_secret_is_shown_on_request_and_sent_to_no_other_server(server):
    secret = run_arena("admin", "secret", **beside(server)).stdout.strip()
    assert secret == server.environment["ARENA_ADMIN_SECRET"]
    with socket.socket() as other:
        other.bind(("127.0.0.1", 0))
        url = f"127.0.0.1:{other.getsockname()[1]}"
        assert "Set ARENA_ADMIN_SECRET" in refusal("admin", "list", "--url", url, **beside(server))
