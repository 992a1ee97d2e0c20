"""The pool's rules, with stand-ins for processes."""

import asyncio
from unittest.mock import AsyncMock

from arena.execution import process_pool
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
