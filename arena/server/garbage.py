"""Garbage collection at times of the server's choosing.

Python collects when allocations outnumber deallocations. With games ending as fast as they begin,
that is seldom, and then it walks every gamestate at once, which stalls all games for 200 ms.
"""

import asyncio
import gc
from collections.abc import Callable
from time import monotonic

_YOUNG_SECONDS = 0.05
_FULL_SECONDS = 20
_FULL_SECONDS_WHEN_BUSY = 600
_FEW_GAMES = 50


async def collect_garbage(games_in_play: Callable[[], int]) -> None:
    gc.collect()
    gc.freeze()
    gc.disable()
    try:
        last_full = monotonic()
        while True:
            await asyncio.sleep(_YOUNG_SECONDS)
            is_busy = games_in_play() > _FEW_GAMES
            if monotonic() - last_full < (_FULL_SECONDS_WHEN_BUSY if is_busy else _FULL_SECONDS):
                gc.collect(1)
            else:
                gc.collect()
                last_full = monotonic()
    finally:
        gc.enable()
