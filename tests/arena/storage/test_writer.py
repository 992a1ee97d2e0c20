import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.storage.writer import BatchWriter


async def test_what_arrives_during_a_write_shares_the_next():
    began, may_end, written = threading.Event(), threading.Event(), []

    def write(items):
        began.set()
        may_end.wait()
        written.append("".join(items))

    writer = BatchWriter(write)
    first = asyncio.create_task(writer.write("a"))
    await asyncio.to_thread(began.wait)
    later = asyncio.gather(writer.write("b"), writer.write("c"))
    may_end.set()
    await asyncio.gather(first, later)
    assert written == ["a", "bc"]


async def test_a_flush_ends_the_wait_for_more():
    written = []
    writer = BatchWriter(len, gather_seconds=3600, on_written=written.append)
    await writer.add([1])
    await writer.add([2])
    assert written == []
    await writer.flush()
    assert written == [[1, 2]]


async def test_a_failure_that_nobody_waited_for_is_raised_even_after_a_success():
    written = []
    writer = BatchWriter(lambda items: written.append(1 / items[0]))
    await writer.add([0])
    await asyncio.sleep(0)
    await writer.write(2)
    assert written == [0.5]
    with pytest.raises(ZeroDivisionError):
        await writer.flush()


async def test_a_write_begins_at_once_and_its_caller_hears_within_two_turns_of_the_loop():
    loop, began = asyncio.get_running_loop(), threading.Event()
    loop.set_default_executor(thread := ThreadPoolExecutor(1))
    writing = asyncio.create_task(BatchWriter(lambda _: began.set()).write("a"))
    await asyncio.sleep(0)
    thread.submit(int).result()  # holds the loop until the thread has done all that it was given
    assert began.is_set()
    for _ in range(2):
        await asyncio.sleep(0)
    assert writing.done()


async def test_a_caller_who_gives_up_stops_no_write():
    written = []
    writer = BatchWriter(written.extend, gather_seconds=3600)
    writing = asyncio.create_task(writer.write("a"))
    await asyncio.sleep(0)
    writing.cancel()
    await writer.flush()
    assert written == ["a"]
