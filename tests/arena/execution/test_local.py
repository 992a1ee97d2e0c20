import asyncio
import time
from dataclasses import replace

from arena.execution.job import GameJob, LoadCheck
from arena.execution.local import LocalExecutor
from arena.packages.source import BotSource, Package
from arena.referee.player import StandIn
from tests.support.bots import FIRST_LINE, write

SETTINGS = {"dots": [3, 3], "move_ms": 60_000}


def bot_of(folder, code):
    return BotSource("bot", "file", str(write(folder / "bot.py", code)), Package(str(folder)))


async def keep_the_loop_busy():
    while True:
        time.sleep(0.005)
        await asyncio.sleep(0)


async def test_what_a_bot_prints_just_before_it_crashes_is_kept_on_a_busy_loop(tmp_path):
    bot = bot_of(tmp_path, "def calculate_move(gamestate):\n    print('last')\n    1 / 0")
    job = replace(GameJob.of([bot, bot], "dots", SETTINGS), present={1: StandIn()})
    async with LocalExecutor() as executor:
        busy = asyncio.create_task(keep_the_loop_busy())
        records = await executor.run([job] * 12)
        busy.cancel()
    assert all(record.players[0].output for record in records)


async def test_a_load_check_gives_the_cause_and_asks_for_no_move(tmp_path):
    broken = bot_of(tmp_path / "a", f"import no_such_module\n{FIRST_LINE}")
    moveless = bot_of(tmp_path / "b", "def calculate_move(gamestate):\n    1 / 0")
    async with LocalExecutor() as executor:
        causes = await executor.run(
            [LoadCheck.of([b], "dots", SETTINGS) for b in (broken, moveless)]
        )
    assert "no_such_module" in causes[0].partition("\n")[0]
    assert causes[1] is None


async def test_slow_loads_cost_a_bot_only_those_games(tmp_path):
    slow = write(tmp_path / "slow")
    waits = f"import os, time\nwhile os.path.exists({str(slow)!r}): time.sleep(600)\n"
    bots = [bot_of(tmp_path / "a", waits + FIRST_LINE), bot_of(tmp_path / "b", FIRST_LINE)]
    async with LocalExecutor() as executor:
        for _ in range(3):
            [record] = await executor.run([GameJob.of(bots, "dots", SETTINGS, start_ms=50)])
            assert "Not ready within 50" in record.result.forfeit_of(0).detail
        slow.unlink()
        [record] = await executor.run([GameJob.of(bots, "dots", SETTINGS, start_ms=60_000)])
    assert record.result.reason == "completed"
