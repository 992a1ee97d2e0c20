import asyncio
import time

from arena.records.record import PlayerRecord
from arena.referee.player import GameSpec, StandIn
from arena.runner.source import BotSource, Sandbox
from arena.server.processes import Processes
from tests.support.bots import write


async def keep_the_loop_busy():
    while True:
        time.sleep(0.005)
        await asyncio.sleep(0)


async def test_what_a_bot_prints_just_before_it_crashes_is_kept_on_a_busy_loop(tmp_path):
    file = write(
        tmp_path / "bot.py", "def calculate_move(gamestate):\n    print('last')\n    1 / 0"
    )
    bot = BotSource("bot", "file", str(file), str(tmp_path))
    spec = GameSpec(
        1, "dots", {"dots": [3, 3], "move_ms": 60_000}, 0, (PlayerRecord(name="bot"),) * 2
    )
    async with Processes(None, Sandbox(), tmp_path / "scratch") as processes:
        busy = asyncio.create_task(keep_the_loop_busy())
        records = [await processes.play(spec, [bot, StandIn()]) for _ in range(12)]
        busy.cancel()
    assert all(record.players[0].output for record in records)
