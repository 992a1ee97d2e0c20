"""How fast every page answers on a large store: a term's ladder, a long tournament, a knockout."""

import argparse
import hashlib
import math
import random
import statistics
import urllib.request
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from time import perf_counter

from hosted import SECRET, Server
from measuring import Targets, scratch

from arena.competition.settings import CompetitionSettings
from arena.games import find_game
from arena.packages.source import BotSource
from arena.records.record import GameRecord, MoveRecord, PlayerRecord, Result, timestamp
from arena.storage.rows import EntryChange, HostedGame, Upload
from arena.storage.store import Store
from arena.tournament.plan import Plan
from arena.tournament.running import next_stage
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredStage, StoredTournament
from tests.support.competitions import add_teams, open_competition

SETTINGS = {"dots": [6, 6], "move_ms": 1000}
ENTRANTS = 100
VERSIONS = 10
TOURNAMENT_BOTS = 30
KNOCKOUT_BOTS = 32
TRIES = 10
COMPARISON = "/api/bots/bot0/diff?old=1&new=2"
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


def stage_games(
    stored: StoredTournament, stage: StoredStage, courses: list[GameRecord]
) -> Iterator[GameRecord]:
    number = stage.first_game
    for pairing in stage.stage.pairings:
        for index in range(pairing.games):
            players = tuple(PlayerRecord(name=name) for name in pairing.seating(index))
            place = {"id": number, "tournament": stored.id, "players": players}
            yield random.choice(courses).model_copy(update=place)
            number += 1


def add_tournament(store: Store, courses: list[GameRecord], size: int, rules: Rules) -> None:
    bots = [BotSource(f"pupil{number}", "file", "") for number in range(size)]
    stored = StoredTournament.create(
        store, Plan(game="dots", settings=SETTINGS, rules=rules, bots=bots)
    )
    for number, stage in enumerate(iter(partial(next_stage, store, stored.id), None)):
        for batch in batches(stage_games(stored, stored.add_stage(number, stage), courses)):
            store.games.add(batch)
    stored.finish()


def add_uploads(store: Store, competition: int, team: str) -> None:
    """Their versions are not those on the ladder, which would make them play."""
    for number in range(VERSIONS):
        content = (f"# {team}\n" + "pass\n" * (500 + number)).encode()
        digest = hashlib.sha256(content).hexdigest()
        upload = Upload(
            0, team, f"u{number}", timestamp(), digest, "bot.py", len(content), "passed"
        )
        store.entries.add_upload(competition, upload, content)


def batches(records: Iterable[GameRecord]) -> Iterator[list[GameRecord]]:
    remaining = iter(records)
    while batch := list(islice(remaining, 2000)):
        yield batch


def fill(store: Store, ladder: int, tournament: int) -> None:
    courses, names = [random_game() for _ in range(500)], [f"bot{n}" for n in range(ENTRANTS)]
    hosted = open_competition(
        store,
        CompetitionSettings(
            name="dots", game=find_game("dots"), boards=(SETTINGS,), start_ms=1000, absent_ms=1000
        ),
    )
    add_teams(store, hosted.id, *names)
    for name in names:
        add_uploads(store, hosted.id, name)
    # The claimed version is no upload's, so that the ladder leaves the processor to the pages.
    claims = [EntryChange(name, f"v{VERSIONS - 1}", timestamp()) for name in names]
    store.entries.save(hosted.id, claims)
    for batch in batches(ladder_games(courses, store.games.reserve_ids(ladder).start, ladder)):
        store.games.add_hosted([HostedGame(each, hosted.id, hosted.ladder) for each in batch])
    pairings = math.comb(TOURNAMENT_BOTS, 2)
    add_tournament(store, courses, TOURNAMENT_BOTS, Rules(games=math.ceil(tournament / pairings)))
    add_tournament(store, courses, KNOCKOUT_BOTS, Rules("knockout", games=2))


def public_paths(game: int) -> list[str]:
    lists = ["", f"?before={game}", "?bot=greedy", "?tournament=t1&bot=pupil0", "?outcome=forfeit"]
    lists += ["?bot=GREEDY&outcome=drawn", "?bot=bot0&opponent=bot1&outcome=won"]
    tournaments = ["", "/t1", "/t1/projector", "/t2", "/t2/projector"]
    api = ["/leaderboard", "/leaderboard.csv", f"/games/{game}/replay", "/tournaments"]
    api += ["/tournaments/t1", "/tournaments/t1/standings.csv"]
    return [
        *("/", "/competitions", "/play", "/editor", "/team", "/admin", f"/games/{game}"),
        *("/bots/bot0", "/bots/greedy"),
        *(f"/games{query}" for query in lists),
        *(f"/tournaments{path}" for path in tournaments),
        *(f"/api{path}" for path in api),
    ]


def paths_with_tokens(server: Server, game: int) -> dict[str, str | None]:
    """Every page, and what the scripts of the editor, /team and /admin then ask for."""
    token = server.admin("/entrants/bot0/reset", {})["token"]
    team = ("entry", "matches", "draft", "output")
    organiser = ("entrants", "entrants/bot0/entry", "queue", "marks", "actions")
    return {
        **dict.fromkeys(public_paths(game)),
        **{f"/api/bots/bot0/{path}": token for path in team},
        COMPARISON: token,
        **{f"/api/admin/{path}": SECRET for path in organiser},
    }


def milliseconds(url: str, token: str | None = None) -> float:
    request = urllib.request.Request(
        url, headers={"Authorization": f"Bearer {token}"} if token else {}
    )
    began = perf_counter()
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        response.read()
    return (perf_counter() - began) * 1000


def processor_ms(server: Server) -> float:
    return 1000 * sum(sum(each.cpu_times()[:2]) for each in server.processes())


def measure(server: Server, game: int, targets: Targets) -> None:
    paths = paths_with_tokens(server, game)
    first = milliseconds(server.url + COMPARISON, paths[COMPARISON])
    print(f"The first comparison of uploads, which starts a worker, took {first:.0f} ms")
    for path, token in paths.items():
        before = processor_ms(server)
        times = [milliseconds(server.url + path, token) for _ in range(TRIES)]
        work = (processor_ms(server) - before) / TRIES
        figure = (
            f"{path}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms, "
            f"processor {work:.0f} ms"
        )
        targets.report(figure, f"under {TARGET_MS} ms", max(times) < TARGET_MS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--tournament-share", type=float, default=0.2, help="of the games")
    options = parser.parse_args()
    tournament = max(1, round(options.games * options.tournament_share))
    targets = Targets()
    with scratch() as folder:
        with Store(folder / "arena.db", create=True) as store:
            fill(store, options.games - tournament, tournament)
            games = store.games.record().id
        began = perf_counter()
        with Server(folder) as server:
            print(f"On {games:,} games, the server was ready in {perf_counter() - began:.1f} s")
            measure(server, max(1, options.games // 2), targets)
    targets.exit()


if __name__ == "__main__":
    main()
