"""Speed and strength in the word games, in one process and by CPU time."""

import argparse
import math
import statistics
import time

from measuring import Targets

from arena.games.boggle.board import shake
from arena.games.boggle.rules import solve
from arena.games.scrabble import Scrabble
from arena.games.words import lists
from arena.games.words.chance import Chance
from arena.games.wordsearch.maker import make_puzzle
from bots.scrabble import greedy, strategist

BOARDS = 5000
PUZZLES = 20


def boggle(options: argparse.Namespace, targets: Targets) -> None:
    digest = lists.store(options.words)
    lists.load.cache_clear()
    started = time.process_time()
    lexicon = lists.load(digest)
    loading = time.process_time() - started
    print(f"Loading {len(lexicon):,} words: {loading * 1000:.0f} ms")
    for seed in range(BOARDS):
        solve(shake(4, seed), lexicon, 4)
    rate = BOARDS / (time.process_time() - started)
    what = f"Boggle, {BOARDS:,} shaken 4x4 boards from a cold start"
    targets.report(f"{what}: {rate:,.0f} a second", "1,000", rate >= 1000)


def wordsearch(options: argparse.Namespace, targets: Targets) -> None:
    pool = [word for word in lists.load(lists.store(options.words)) if 4 <= len(word) <= 10]
    times = []
    for seed in range(PUZZLES):
        words = Chance("benchmark", seed).shuffled(pool)[:100]
        started = time.process_time()
        make_puzzle(words, 30, seed)
        times.append(time.process_time() - started)
    figure = f"mean {statistics.mean(times) * 1000:.0f} ms, worst {max(times) * 1000:.0f} ms"
    what = f"Word search, 100 words of 4 to 10 letters on 30x30, {PUZZLES} puzzles"
    targets.report(f"{what}: {figure}", "under 1 s", max(times) < 1)


def scrabble(options: argparse.Namespace, targets: Targets) -> None:
    game = Scrabble()
    words = {"words": options.words} if options.words else {}
    settings = game.settings_from_options({"rules": options.rules, **words})
    times, results = [], []
    for seed in range(options.games):
        state, stronger = game.new_state(settings, seed), seed % 2
        while (seat := state.mover) is not None:
            gamestate = state.gamestate(seat) | {
                "MyScore": state.scores[seat],
                "OppScore": state.scores[1 - seat],
                "ResponseDeadline": time.time() * 1000 + 1000 if seat == stronger else None,
            }
            started = time.process_time()
            move = (strategist if seat == stronger else greedy).calculate_move(gamestate)
            if seat != stronger:
                times.append((time.process_time() - started) * 1000)
            state.play(move)
        results.append({stronger: 1, None: 0.5}.get(state.winner(), 0))

    mean, share = statistics.mean(times), statistics.mean(results)
    error = 1.96 * statistics.pstdev(results) / math.sqrt(len(results))
    speed = f"mean {mean:.1f} ms, worst {max(times):.0f} ms"
    targets.report(f"Scrabble, {len(times):,} moves of greedy: {speed}", "mean 200 ms", mean < 200)
    what = f"Scrabble, strategist on greedy, {options.games} games, {options.rules} rules"
    targets.report(f"{what}: {share:.1%} +/- {error:.1%}", "55%", share >= 0.55)


def main() -> None:
    benchmarks = {"boggle": boggle, "wordsearch": wordsearch, "scrabble": scrabble}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help="default: all three")
    parser.add_argument("--words", help="a word list; default: the arena's own")
    parser.add_argument("--games", type=int, default=400, help="games of Scrabble")
    parser.add_argument("--rules", default="open", help="Scrabble's rules")
    options = parser.parse_args()
    if unknown := set(options.names) - set(benchmarks):
        parser.error(f"{min(unknown)} is not one of {', '.join(benchmarks)}")
    targets = Targets()
    for name in options.names or benchmarks:
        benchmarks[name](options, targets)
    targets.exit()


if __name__ == "__main__":
    main()
