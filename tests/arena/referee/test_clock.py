import asyncio
from itertools import pairwise
from types import SimpleNamespace

import pytest

from arena.referee import clock as clock_module
from arena.referee.clock import FairClock


@pytest.fixture
def real(monkeypatch):
    """The machine's two clocks, moved by the test. The loop's tick never gets to run."""
    real = SimpleNamespace(counter=100.0, wall_offset=0.0)
    fake = SimpleNamespace(
        perf_counter=lambda: real.counter, time=lambda: real.counter + real.wall_offset
    )
    monkeypatch.setattr(clock_module, "time", fake)
    return real


async def test_a_stall_does_not_count(real):
    with FairClock() as clock:
        before = clock.now()
        real.counter += 2
        assert clock.now() - before == pytest.approx(0.01)
        assert clock.suspensions == 0


async def test_it_ticks_while_any_game_is_on_and_a_rest_is_no_suspension(real):
    clock = FairClock()
    with clock:
        with clock:
            pass
        assert not clock._ticker.cancelled()
    assert clock._ticker.cancelled()
    real.counter, real.wall_offset = 1000.0, 60.0
    with clock:
        assert (clock.now(), clock.suspensions) == (1000, 0)


async def test_time_never_runs_backwards_when_a_stall_is_noticed_late(real):
    with FairClock() as clock:
        told = []
        for _ in range(100):
            real.counter += 0.003
            told.append(clock.now())
    assert all(earlier <= later for earlier, later in pairwise(told))


@pytest.mark.parametrize("jumping", ["counter", "wall_offset"])
async def test_a_closed_laptop_is_noticed_whichever_clock_shows_it(real, jumping):
    with FairClock() as clock:
        setattr(real, jumping, getattr(real, jumping) + 600)
        clock.now()
        assert clock.suspensions == 1


async def test_a_timer_rings_at_its_time_unless_cancelled():
    with FairClock() as clock:
        rung = asyncio.Queue()
        clock.call_at(clock.now() + 0.01, lambda: rung.put_nowait(0)).cancel()
        when = clock.now() + 0.05
        clock.call_at(when, lambda: rung.put_nowait(clock.now()))
        assert await rung.get() >= when
