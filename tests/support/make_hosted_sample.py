"""Write a sample of a hosted store, by running the release whose checkout this is started from.

    PYTHONPATH=. .venv/bin/python PATH/TO/make_hosted_sample.py FOLDER

The store hosts Dots and Boxes on two boards, then word search. It has uploads in both games, a
connected bot, a ban, an unrated game of a third kind, and a tournament that was left halfway.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.support.command import read_games, run_arena
from tests.support.hosting import QUICK_GAMES, Hosted
from tests.support.wire_bot import WireBot

SOURCES = {
    "old": "from bots.random_move import calculate_move\n",
    "dots": "from bots.greedy import calculate_move  # caf\u00e9\n",
    "wordsearch": "from bots.wordsearch.greedy import calculate_move\n",
}


def play_rated(bot, games):
    for _ in range(games):
        bot.send("queue")
        bot.play()


def host(folder):
    with Hosted(folder, *QUICK_GAMES) as server:
        tokens = {name: server.register(name) for name in ("Ada", "twin", "visitor", "banned")}
        server.admin("/entrants/banned/ban", {})
        submissions = [("Ada", "old"), ("Ada", "dots"), ("twin", "dots")]
        versions = {
            key: server.submit(name, tokens[name], SOURCES[key]).json()["version"]
            for name, key in submissions
        }
        play_rated(WireBot(server, "visitor", token=tokens["visitor"], version="v1"), 4)
        server.ladder_row("visitor", played=4)
        server.ladder_row("Ada", played=2)
        history = server.get("/bots/visitor")["history"]
    with Hosted(folder, "--boxes", "3x3", "--move-time", "60s") as server:
        visitor = WireBot(server, "visitor", token=tokens["visitor"], version="v1")
        play_rated(visitor, 2)
        visitor.send("challenge", opponent="random", game="boggle")
        visitor.begin()
        visitor.send("resign", game_id=visitor.game)
        visitor.finish()
        request = {"bots": ["visitor", "twin"], "games": 4}
        tournament = server.admin("/tournaments", request)["id"]
        visitor.play()
    with Hosted(folder, "--game", "wordsearch", "--size", "5", "--move-time", "60s") as server:
        answer = server.submit("Ada", tokens["Ada"], SOURCES["wordsearch"])
        versions["wordsearch"] = answer.json()["version"]
        server.ladder_row("Ada", played=2)
        listed = server.get("/games?bot=visitor")["games"]
        record = server.get("/bots/visitor")["record"]
    visitor = {"history": history, "games": listed, "record": record}
    return {"tokens": tokens, "versions": versions, "tournament": tournament, "visitor": visitor}


def main(target):
    target.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        expected = host(Path(scratch)) | {"sources": SOURCES}
        run_arena("export", "--all", "--output", target / "games.jsonl", cwd=scratch)
        expected["games"] = len(read_games(target / "games.jsonl"))
        shutil.copy(Path(scratch, "arena.db"), target)
    (target / "expected.json").write_text(json.dumps(expected) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
