"""The start of a worker process. It plays the jobs on its input until that ends."""

import asyncio
import os
import sys
import threading

from arena.errors import ArenaError
from arena.execution.local_arena import LocalArena
from arena.text import one_line
from arena.tournament.workers import JOB


async def serve() -> None:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()

    def read_lines() -> None:
        for line in sys.stdin.buffer:
            loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read_lines, daemon=True).start()
    async with LocalArena() as arena, asyncio.TaskGroup() as group:
        playing: set[asyncio.Task[None]] = set()
        while (line := await lines.get()).endswith(b"\n"):
            task = group.create_task(_play(arena, line))
            playing.add(task)
            task.add_done_callback(playing.discard)
        for task in playing:
            task.cancel()


async def _play(arena: LocalArena, line: bytes) -> None:
    ticket, text = line.split(b" ", 1)
    job = JOB.validate_json(text)
    try:
        answer = f"ok {(await arena.play_until_it_counts(job.spec, job.bots)).to_json()}"
    except ArenaError as error:
        answer = f"error {one_line(str(error))}"
    await asyncio.to_thread(_send, b"%s %s\n" % (ticket, answer.encode()))


def _send(line: bytes) -> None:
    try:
        sys.stdout.buffer.write(line)
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(1)  # the organiser has gone; the reaper ends the bots


if __name__ == "__main__":
    asyncio.run(serve())
