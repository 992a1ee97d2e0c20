"""How fast every page answers on a large store: a term's ladder, and one very long tournament."""

import argparse
import random
import statistics
import tempfile
import urllib.request
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from time import perf_counter

from hosted import Server
from measuring import Targets

from arena.competition.settings import CompetitionSettings
from arena.games import find_game
from arena.records.record import GameRecord, MoveRecord, PlayerRecord, Result, timestamp
from arena.runner.source import BotSource
from arena.storage.rows import Entry, EntryChange, HostedGame, Team
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.running import next_stage
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament
from tests.support.competitions import open_competition

SETTINGS = {"dots": [6, 6], "move_ms": 1000}
ENTRANTS = 100
VERSIONS = 10
TOURNAMENT_BOTS = 30
TRIES = 10
TARGET_MS = 200


def random_game() -> GameRecord:
    state, moves = find_game("dots").new_state(SETTINGS, 0), []
    for line in random.sample(state.gamestate(0)["Grid"], 60):
        seat = state.mover or 0
        moves.append(MoveRecord(seat=seat, move=state.play(line).move, ms=random.randrange(900)))
    result = Result(
        scores=(state.scores[0], state.scores[1]), winner=state.winner(), reason="completed"
    )
    nobody = PlayerRecord(name="")
    return GameRecord(
        format=1, settings=SETTINGS, players=(nobody, nobody), moves=moves, result=result
    )


def ladder_games(courses: list[GameRecord], first: int, count: int) -> Iterator[GameRecord]:
    """Every other game is against one house bot, whose page is then the slowest."""
    for number in range(count):
        version = f"v{number * VERSIONS // count}"
        one, other = random.sample(range(ENTRANTS), 2)
        players = [PlayerRecord(name=f"bot{one}", version=version)]
        players.append(
            PlayerRecord(name="greedy" if number % 2 else f"bot{other}", version=version)
        )
        random.shuffle(players)
        yield random.choice(courses).model_copy(
            update={"id": first + number, "players": tuple(players)}
        )


def tournament_games(store: Store, courses: list[GameRecord], count: int) -> Iterator[GameRecord]:
    bots = [BotSource(f"pupil{number}", "file", "") for number in range(TOURNAMENT_BOTS)]
    rules = Rules(games=-(-count // (TOURNAMENT_BOTS * (TOURNAMENT_BOTS - 1) // 2)))
    stored = StoredTournament.create(
        store, Plan(game="dots", settings=SETTINGS, rules=rules, bots=bots)
    )
    first_stage = next_stage(stored.store, stored.id)
    assert first_stage is not None
    stage, number = stored.add_stage(0, first_stage)
    for pairing in stage.pairings:
        players = PlayerRecord(name=pairing.first), PlayerRecord(name=pairing.second)
        for index in range(pairing.games):
            place = {"id": number, "tournament": stored.id, "players": players[:: (-1) ** index]}
            yield random.choice(courses).model_copy(update=place)
            number += 1
    stored.finish()


def batches(records: Iterable[GameRecord]) -> Iterator[list[GameRecord]]:
    remaining = iter(records)
    while batch := list(islice(remaining, 2000)):
        yield batch


def fill(store: Store, ladder: int, tournament: int) -> None:
    courses, names = [random_game() for _ in range(500)], [f"bot{n}" for n in range(ENTRANTS)]
    hosted = open_competition(
        store, CompetitionSettings("dots", find_game("dots"), (SETTINGS,), 1000, 1000)
    )
    store.competitions.save_teams([Team(name, name, timestamp()) for name in names])
    claims = [EntryChange(Entry(name, f"v{VERSIONS - 1}"), timestamp()) for name in names]
    store.entries.save(hosted.id, claims)
    for batch in batches(ladder_games(courses, store.games.reserve_ids(ladder).start, ladder)):
        store.games.add_hosted([HostedGame(each, hosted.id, hosted.ladder) for each in batch])
    for batch in batches(tournament_games(store, courses, tournament)):
        store.games.add(batch)


def milliseconds(url: str) -> float:
    began = perf_counter()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as response:
        response.read()
    return (perf_counter() - began) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--tournament-share", type=float, default=0.2, help="of the games")
    options = parser.parse_args()
    tournament = max(1, round(options.games * options.tournament_share))
    middle = max(1, options.games // 2)
    paths = ["/", "/games", f"/games?before={middle}", "/games?bot=greedy", f"/games/{middle}"]
    paths += ["/games?tournament=t1&bot=pupil0", "/tournaments", "/tournaments/t1", "/bots/bot0"]
    paths += ["/bots/greedy", "/play", "/editor", "/team", "/admin", "/api/leaderboard"]
    paths += [f"/api/games/{middle}/replay", "/api/tournaments/t1"]
    targets = Targets()
    with tempfile.TemporaryDirectory() as folder:
        with Store(Path(folder, "arena.db"), create=True) as store:
            fill(store, options.games - tournament, tournament)
            games = store.games.record().id
        began = perf_counter()
        with Server(Path(folder)) as server:
            print(f"On {games:,} games, the server was ready in {perf_counter() - began:.1f} s")
            for path in paths:
                times = [milliseconds(server.url + path) for _ in range(TRIES)]
                figure = (
                    f"{path}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms"
                )
                targets.report(figure, f"under {TARGET_MS} ms", max(times) < TARGET_MS)
    targets.exit()


if __name__ == "__main__":
    main()
