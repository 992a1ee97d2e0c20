import asyncio
import gc

from arena.web.site import PageCache


async def test_a_failure_that_nobody_waits_for_any_more_is_not_logged(monkeypatch, caplog):
    monkeypatch.setattr("arena.web.site._SHARED_SECONDS", 0)
    answers, has_begun, has_left = PageCache(), asyncio.Event(), asyncio.Event()

    async def fail():
        has_begun.set()
        await has_left.wait()
        raise OSError("The worker has been stopped.")

    async def succeed():
        return "fresh"

    request = asyncio.create_task(answers.get("page", fail))
    await has_begun.wait()
    request.cancel()
    await asyncio.wait([request])
    has_left.set()
    del request
    for _ in range(5):  # turns of the loop in which it fails, and is forgotten
        await asyncio.sleep(0)
    gc.collect()
    assert await answers.get("page", succeed) == "fresh"
    assert caplog.text == ""
