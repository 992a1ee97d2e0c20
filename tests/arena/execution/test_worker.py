import asyncio
import os
from functools import partial

import psutil
import pytest

from arena.common.errors import ArenaError
from arena.execution.worker import Worker, WorkerBusy, WorkerFailed
from arena.server.resources import Workers
from arena.storage.store import Store
from arena.tournament.running import next_stage
from tests.support.command import ROOT
from tests.support.waiting import wait_until
from tests.support.worker_calls import die, doubt, process_id, wait_for


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with Store(tmp_path / "arena.db", create=True) as store:
        yield store


async def test_errors_come_back_and_a_dead_worker_is_replaced(store):
    worker = Worker(partial(Store, store.location))
    first = await worker.call(process_id)
    with pytest.raises(ArenaError, match="t7"):
        await worker.call(next_stage, 7)
    assert await worker.call(process_id) == first != os.getpid()
    with pytest.raises(WorkerFailed):
        await worker.call(die)
    second = await worker.call(process_id)
    await worker.close()
    assert second != first and not psutil.pid_exists(second)


async def test_an_idle_worker_ends_and_a_full_one_refuses(store):
    worker = Worker(partial(Store, store.location), max_waiting=1, idle_seconds=0.01)
    call = asyncio.create_task(worker.call(process_id))
    await asyncio.sleep(0)
    with pytest.raises(WorkerBusy):
        await worker.call(process_id)
    first = await call
    await asyncio.to_thread(wait_until, lambda: not psutil.pid_exists(first))
    assert await worker.call(process_id) != first
    await worker.close()


async def test_pages_do_not_wait_for_pairing(store, tmp_path):
    workers, signal = Workers(store), tmp_path / "go"
    pairing = asyncio.create_task(workers.pairing.call(wait_for, signal))
    await asyncio.gather(workers.pages.call(process_id), workers.resumes.call(process_id))
    assert not pairing.done()
    signal.touch()
    await pairing
    await workers.close()


async def test_a_doubt_about_input_stays_out_of_the_servers_output(store, capfd):
    worker = Worker(partial(Store, store.location))
    await worker.call(doubt)
    await worker.close()
    assert capfd.readouterr().err == ""
