"""A bot's processor time, and the time that other programs took from it, from Linux's /proc."""

import math
import os
import signal
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from time import perf_counter_ns
from typing import NamedTuple, Self

_MS = 1_000_000
_QUICK_TURN = 5 * _MS
"""A search for new threads and children would be a large part of a shorter one."""
_STALE_SEARCH = 100 * _MS
_STALE_READING = 2 * _MS
"""In a quick game, the reading that ended a bot's last turn also begins its next."""
# In /proc/PID/task/TID/stat, counted from the field after the name.
_STATE, _CHILD_FAULTS, _CHILD_USER, _CHILD_SYSTEM = 0, 8, 13, 14
_NICE, _IGNORED_SIGNALS, _POLICY = 16, 30, 38

if sys.platform != "win32":
    from time import clock_gettime_ns


class Usage(NamedTuple):
    """What has become of the time since a meter was started, in milliseconds."""

    ms: float
    cpu_ms: float
    starved_ms: float


def usable_cores() -> int:
    """How many cores this process can keep busy."""
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    with suppress(OSError, ValueError):  # a container's quota
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        cores = min(cores, math.ceil(int(quota) / int(period)))
    return cores


def starved_time(elapsed: float, used: float, waited: float, cores: int) -> float:
    """How long others held up a bot whose threads, in sum, ran for `used` and queued for `waited`.

    Its threads also queue behind each other, so it lost no more than its cores' time that it did
    not use. What it lost on several cores at once counts once.
    """
    if used + waited <= elapsed:
        return waited
    lost = max(0, min(waited, cores * elapsed - used))
    return lost * elapsed / (used + lost)


class ThreadTimes:
    """One thread's time on a core and in the queue for one, as last read, in nanoseconds."""

    def __init__(self) -> None:
        self.ran = self.waited = 0
        self.unbooked = 0
        """The most that it can have been queueing by now. Linux books a wait only at its end."""
        self.is_counted = True

    def advance(self, ran: int, waited: int, interval: int, is_runnable: bool) -> None:
        """Take new totals, read `interval` after the last."""
        unexplained = self.unbooked + interval - (ran - self.ran) - (waited - self.waited)
        if ran != self.ran:
            unexplained = min(unexplained, interval)  # any earlier wait has ended
        self.unbooked = max(0, unexplained) if is_runnable else 0
        self.ran, self.waited = ran, waited


class ProcessMeter:
    """Measures a process with all its threads and descendants, one turn at a time.

    A quick turn costs two system calls. A thread's wait ends with it unless it has
    been read, so read a long turn now and then.
    """

    def __init__(self, pid: int, ancestor: int | None = None) -> None:
        """`ancestor` adopts the orphans of `pid`, if that does not do so itself."""
        self._root = ancestor or pid
        self._ancestor = ancestor
        self._main = f"/proc/{pid}/task/{pid}"
        self._main_file = os.open(f"{self._main}/schedstat", os.O_RDONLY)
        self._most_cores = self._cores = usable_cores()
        self._threads: dict[str, ThreadTimes] = {}
        self._clocks: dict[int, int] = {}
        """Each process's time, by the id of its clock. That includes its ended threads."""
        self._reaped = self._reaped_faults = self._unreaped = 0
        self._waited = self._used = self._used_before = 0
        self._never_booked = 0
        """The waits that threads may have been in when they were last read before they ended."""
        self._has_hidden_children = False
        self._started_at = self._read_at = self._searched_at = 0

    @classmethod
    def of(cls, pid: int, ancestor: int | None = None) -> Self | None:
        """A meter, or None where the system has no such figures."""
        with suppress(OSError, ValueError):
            thread = f"/proc/{pid}/task/{pid}"
            _read(f"{thread}/children")
            if any(map(int, _read(f"{thread}/schedstat").split())):
                return cls(pid, ancestor)
        return None

    def close(self) -> None:
        file, self._main_file = self._main_file, -1
        os.close(file)

    def start(self) -> None:
        now = self._started_at = perf_counter_ns()
        if now - self._searched_at > _STALE_SEARCH:
            self._used = self._search(now)
        elif now - self._read_at > _STALE_READING:
            self._used = self._poll(now)
        self._used_before = self._used
        self._waited = self._never_booked = 0

    def note_sent(self) -> None:
        """The question has left. Until now it was the arena that kept the bot waiting."""
        if (delay := perf_counter_ns() - self._started_at) > _MS:
            self._waited += delay

    def read(self, *, at_most: bool = False) -> Usage:
        """The turn so far. With `at_most`, it counts the waits that may still be going on."""
        now = perf_counter_ns()
        elapsed = now - self._started_at
        self._used = self._search(now) if at_most or elapsed > _QUICK_TURN else self._poll(now)
        self._read_at = now
        used, waited = max(0, self._used - self._used_before), self._waited
        if at_most:
            waited += self._never_booked + _unbooked(self._threads.values())
        if self._has_hidden_children:  # it may have been waiting behind those
            waited = 0
        starved = starved_time(elapsed, used, waited, self._cores)
        return Usage(elapsed / _MS, used / _MS, starved / _MS)

    def _poll(self, now: int) -> int:
        """Read the threads and processes that are known. Returns their processor time."""
        used = self._reaped + self._unreaped
        try:
            for path, thread in self._threads.items():
                ran, waited = self._schedstat(path)
                if thread.is_counted:
                    self._waited += waited - thread.waited
                thread.ran, thread.waited, thread.unbooked = ran, waited, 0
            for clock in self._clocks:
                used += clock_gettime_ns(clock)
        except OSError:
            return self._search(now)
        return used

    def _search(self, now: int) -> int:
        """Find and read every thread and process. Returns their processor time."""
        interval = now - max(self._searched_at, self._started_at)
        self._searched_at = now
        clocks, paths = _family(self._root)
        threads, reaped, cores = {}, {}, set[int]()
        for pid, tid, path in paths:
            with suppress(OSError, IndexError):  # it has just ended
                stat = _read(f"{path}/stat").rpartition(b")")[2].split()
                ticks = int(stat[_CHILD_USER]) + int(stat[_CHILD_SYSTEM])
                reaped[pid] = ticks, int(stat[_CHILD_FAULTS])
                if pid == self._ancestor:
                    continue
                ran, waited = self._schedstat(path)
                thread = threads[path] = self._threads.get(path) or ThreadTimes()
                thread.is_counted = not _gives_way(stat)
                self._has_hidden_children |= _hides_children(stat)
                if thread.is_counted:
                    self._waited += waited - thread.waited
                may_be_queueing = stat[_STATE] == b"R" and tid != threading.get_native_id()
                is_active = may_be_queueing or ran != thread.ran
                thread.advance(ran, waited, interval, may_be_queueing)
                if is_active:
                    cores |= os.sched_getaffinity(tid)
        self._cores = min(len(cores), self._most_cores) or self._cores
        ended = self._threads.keys() - threads.keys()
        self._never_booked += _unbooked(self._threads[path] for path in ended)
        self._count_ended_processes(clocks, list(reaped.values()), interval)
        self._threads, self._clocks = threads, clocks
        return self._reaped + self._unreaped + sum(clocks.values())

    def _count_ended_processes(
        self, clocks: dict[int, int], reaped: list[tuple[int, int]], interval: int
    ) -> None:
        """`reaped` has each living process's totals for the children that it has waited for.

        They are ticks and page faults. The faults show such a child even if it ran for no tick.
        """
        ticks, faults = sum(each[0] for each in reaped), sum(each[1] for each in reaped)
        if faults <= self._reaped_faults:
            # Nobody waited for those that have gone, so no figure has their time. Assume the most.
            gone = self._clocks.keys() - clocks.keys()
            self._unreaped += sum(self._clocks[each] + interval for each in gone)
        self._reaped, self._reaped_faults = ticks * 10**9 // os.sysconf("SC_CLK_TCK"), faults

    def _schedstat(self, path: str) -> tuple[int, int]:
        is_open = path == self._main
        text = os.pread(self._main_file, 64, 0) if is_open else _read(f"{path}/schedstat")
        ran, waited, _ = text.split()
        return int(ran), int(waited)


def _family(root: int) -> tuple[dict[int, int], list[tuple[int, int, str]]]:
    """Of a process and its descendants: each clock's time, and each thread's ids and folder."""
    clocks, threads, pids = {}, [], [root]
    for pid in pids:
        with suppress(OSError):
            clock = ~pid << 3 | 2  # as clock_getcpuclockid(3) makes it, which Python lacks
            clocks[clock] = clock_gettime_ns(clock)
            for tid in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208 - much faster
                path = f"/proc/{pid}/task/{tid}"
                threads.append((pid, int(tid), path))
                with suppress(OSError):
                    pids += map(int, _read(f"{path}/children").split())
    return clocks, threads


def _unbooked(threads: Iterable[ThreadTimes]) -> int:
    return sum(thread.unbooked for thread in threads if thread.is_counted)


def _gives_way(stat: list[bytes]) -> bool:
    """Whether a thread has put itself behind the arena, so that its waits are its own choice."""
    is_idle = int(stat[_POLICY]) == os.SCHED_IDLE and os.sched_getscheduler(0) != os.SCHED_IDLE
    return is_idle or int(stat[_NICE]) > os.getpriority(os.PRIO_PROCESS, 0)


def _hides_children(stat: list[bytes]) -> bool:
    """Whether a process chose to ignore SIGCHLD, so that Linux drops its ended children's time."""
    is_ignoring = bool(int(stat[_IGNORED_SIGNALS]) >> (signal.SIGCHLD - 1) & 1)
    return is_ignoring and signal.getsignal(signal.SIGCHLD) != signal.SIG_IGN


def _read(path: str) -> bytes:
    file = os.open(path, os.O_RDONLY)
    try:
        return os.read(file, 4096)
    finally:
        os.close(file)
