"""The pool's rules, with stand-ins for processes."""

import asyncio
from unittest.mock import AsyncMock

from arena.execution import process_pool
from arena.games.dots import Dots
from arena.games.levels import levels_of
from arena.packages.discovery import find_each
from arena.packages.source import BotSource


async def test_a_process_is_ended_in_full_though_its_game_is_cancelled_meanwhile(monkeypatch):
    is_ending, may_end, ended = asyncio.Event(), asyncio.Event(), []

    async def end():
        is_ending.set()
        await may_end.wait()
        ended.append(True)

    monkeypatch.setattr(process_pool, "LocalBot", lambda *_: AsyncMock(is_fit=False, end=end))
    pool = process_pool.ProcessPool(AsyncMock(), max_idle=8, keeps_sandboxes=True)

    async def play():
        async with pool.borrow(BotSource("random", "house", "bots.random_move")):
            pass

    game = asyncio.create_task(play())
    await is_ending.wait()
    game.cancel()
    await asyncio.wait([game])
    may_end.set()
    await pool.close()
    assert ended


async def test_a_server_keeps_few_processes_of_the_levels_and_soon_none(monkeypatch):
    running, all_ended = [], asyncio.Event()

    def start(source, _):
        async def end():
            running.remove(source.name)
            if running == ["greedy"]:
                all_ended.set()

        running.append(source.name)
        return AsyncMock(is_fit=True, source=source, end=end)

    monkeypatch.setattr(process_pool, "LocalBot", start)
    launcher = AsyncMock(prepare=AsyncMock(side_effect=lambda source: source))
    pool = process_pool.ProcessPool(launcher, max_idle=8, keeps_sandboxes=False)

    async def play(*names):
        for bot in find_each(names, Dots()):
            async with pool.borrow(bot):
                pass

    levels = list(levels_of(Dots()))
    await play("greedy", *levels)
    assert running == ["greedy", *levels[-2:]]
    monkeypatch.setattr(process_pool, "HEAVY_IDLE_SECONDS", 0)
    for level in levels[-2:]:
        await play(level)
    await all_ended.wait()
    await pool.close()
