"""The processor time in which `arena league` reads and rates 50 versions, for ten times the games.

The games are made up, and stored as a league stores them: eight pairs a round, ten games a pair.
"""

import contextlib
import random
import tempfile
import time
from pathlib import Path

from measuring import Targets

from arena.authoring.league.league import League, LeagueOptions
from arena.records.record import GameRecord, PlayerRecord, Result
from arena.storage.store import Store
from arena.tournament.history import History
from arena.tournament.stages import Pairing, Stage
from arena.tournament.stored import StoredTournament
from arena.tournament.stored_versions import keep

VERSIONS = 50
PAIRS, GAMES = 8, 10
OPTIONS = LeagueOptions(games=0)


def add_round(store: Store, league: League, chance: random.Random) -> None:
    bots = chance.sample([member.bot for member in league.members.values()], PAIRS + 1)
    stored = StoredTournament.create(store, league.plan.model_copy(update={"bots": bots}))
    stage = Stage(tuple(Pairing(bots[n].name, bots[n + 1].name, GAMES, 1) for n in range(PAIRS)))
    first, records = stored.add_stage(0, stage).first_game, []
    players = [PlayerRecord(name=bot.name, version=bot.version) for bot in bots]
    for number in range(first, first + PAIRS * GAMES):
        at = (number - first) // GAMES
        records.append(
            GameRecord(
                format=1,
                id=number,
                tournament=stored.id,
                settings=league.plan.settings,
                seed=number,
                players=(players[at], players[at + 1]),
                moves=[],
                result=Result(scores=(number, 0), winner=chance.randrange(2), reason="completed"),
            )
        )
    store.games.add(records)


def main() -> None:
    chance, seconds = random.Random(1), []
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        Store(Path("arena.db"), create=True) as store,
    ):
        history = History(store)
        for number in range(VERSIONS):
            Path("mybot.py").write_text(f"from bots.greedy import calculate_move  # {number}")
            keep(store, OPTIONS.plan(["mybot.py"]).bots, OPTIONS.chosen_game(), history)
        league = League(store, OPTIONS.plan(["mybot.py"]), OPTIONS)
        for games in (10_000, 100_000):
            for _ in range((games - league.results.games) // (PAIRS * GAMES)):
                add_round(store, league, chance)
            began = time.process_time()
            league = League(store, league.plan, OPTIONS)
            seconds.append((read := time.process_time()) - began)
            league.results.ratings()
            rated = time.process_time()
            OPTIONS.plan(["mybot.py@previous"])
            print(
                f"{league.results.games:,} games: {seconds[-1]:.2f} s to start, "
                f"{rated - read:.3f} s a round, {time.process_time() - rated:.2f} s for @previous"
            )
    targets, ratio = Targets(), seconds[1] / seconds[0]
    targets.report(f"Ten times the games take {ratio:.1f} times as long", "11", ratio <= 11)
    targets.exit()


if __name__ == "__main__":
    main()
