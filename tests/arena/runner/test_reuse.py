"""A game does not suffer from the last one, and a clean process is used again."""

from functools import cache

import pytest

from tests.support.bots import courses, games_of, package, printed_by, reasons, write
from tests.support.command import play_games
from tests.support.needs import free_and_sandboxed, needs_sandbox

GAMES = 4
# An imported module stays loaded, so its count says how many loads the process has seen.
COUNTS_LOADS = "import loads; loads.count += 1; print('load', loads.count)\n"
CLEAN = {
    "plain": "",
    "big_table": "import numpy; TABLE = numpy.ones(12_500_000)",
    "frozen_table": "import gc; TABLE = b'x' * 150 * 2**20; loads.count == 1 and gc.freeze()",
    "joined_pool": """
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(2) as pool:
            pool.submit(abs, 1)
    """,
    "pool_in_a_module": "import keeps_pool",
    "open_file": "LOG = open('moves.txt', 'a')",
}
UNCLEAN = {
    "kept_pool": "import multiprocessing; POOL = multiprocessing.get_context('fork').Pool(2)",
    "thread": "import threading, time; threading.Thread(target=time.sleep, args=[600]).start()",
    "child": "import subprocess; subprocess.Popen(['sleep', '600'])",
    "start_method": "import multiprocessing; multiprocessing.set_start_method('fork')",
    "alarm": "import signal; signal.alarm(600)",
    "held_table": "import atexit; TABLE = b'x' * 150 * 2**20; atexit.register(lambda: TABLE)",
    "raises_again": "assert loads.count == 1",
    "exits_again": "import os; loads.count > 1 and os._exit(1)",
    "hangs_again": "loads.lock.acquire()",
}
MODULES = {
    "loads.py": "import threading; count = 0; lock = threading.Lock()",
    "keeps_pool.py": "import multiprocessing; POOL = multiprocessing.Pool(2)",
}


def loads_seen(name, games):
    return [int(printed_by(*each).split()[-1]) for each in games_of(name, games)]


@pytest.fixture(scope="module")
def play_once(tmp_path_factory):
    @cache
    def play(*options):
        folder = tmp_path_factory.mktemp("reuse")
        for name, code in (CLEAN | UNCLEAN).items():
            bot = package(folder / "class" / name, code, files=MODULES) / "bot.py"
            write(bot, COUNTS_LOADS + bot.read_text())
        arguments = ["random", "class", "--format", "gauntlet", "--start-time", 120, *options]
        return play_games("tournament", *arguments, cwd=folder, games=GAMES)

    return play


@pytest.fixture(params=free_and_sandboxed)
def played(request, play_once):
    return play_once(*request.param)


@pytest.mark.parametrize("name", CLEAN | UNCLEAN)
def test_it_finishes_every_game(played, name):
    assert reasons(game for game, _ in games_of(name, played)) == ["completed"] * GAMES


@pytest.mark.parametrize("name", CLEAN)
def test_a_clean_process_is_reused_with_its_modules(played, name):
    assert max(loads_seen(name, played)) >= 3


@pytest.mark.parametrize("name", UNCLEAN)
def test_any_other_is_replaced(played, name):
    assert loads_seen(name, played) == [1] * GAMES


@needs_sandbox
@pytest.mark.parametrize(
    "top",
    [
        "TABLE = b'x' * 100 * 2**20",
        "import loads; vars(loads).setdefault('tables', []).append(b'x' * 40 * 2**20)",
        "open('moves.txt', 'ab').write(bytes(20 * 2**20))",
        "import loads; vars(loads).setdefault('files', []).extend(map(open, [__file__] * 50))",
    ],
    ids=["memory", "memory in a module", "disk", "open files"],
)
def test_what_piles_up_never_leaves_a_move_without_room(tmp_path, top):
    each_move = "b'x' * 30 * 2**20; [open(__file__) for _ in range(50)]"
    package(tmp_path / "mine", top, each_move, MODULES)
    options = ["--sandbox", "--memory", "200MB"]
    games = play_games("match", "mine", "random", *options, cwd=tmp_path, games=8)
    assert reasons(games) == ["completed"] * 8


def test_what_a_module_draws_as_it_is_imported_changes_no_game(tmp_path):
    draws = "import random, numpy; KEYS = random.random(), numpy.random.random()"
    for name, helper in (("quiet", ""), ("draws", draws)):
        write(tmp_path / name / "helper.py", helper)
        write(
            tmp_path / name / "bot.py",
            """
            import random, helper, numpy
            print("loaded")
            def calculate_move(gamestate):
                moves = findLegalMoves(gamestate["Grid"])
                return moves[(random.randrange(99) + numpy.random.randint(99)) % len(moves)]
            """,
        )
    # Three at once, so that games are played both by new processes and by used ones.
    options = ["random", "--boxes", "2x2", "--seed", 5, "--concurrency", 3]
    quiet, drawing = (
        play_games("match", f"mine={name}", *options, cwd=tmp_path, games=6)
        for name in ("quiet", "draws")
    )
    assert courses(drawing) == courses(quiet)
    assert {printed_by(*each) for each in games_of("mine", drawing)} == {"loaded\n"}
