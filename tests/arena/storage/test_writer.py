import asyncio
import threading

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
