"""The package cache's limit, and what it never drops."""

import errno
import os
import subprocess
import sys
import time

import pytest

from arena.common.errors import ArenaFault
from arena.packages import cache


@pytest.fixture(autouse=True)
def small_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_PACKAGES", str(tmp_path / "cache"))
    monkeypatch.setenv("ARENA_PACKAGES_LIMIT", "3MB")


def megabyte(key):
    return cache.cached_folder("zips", key, lambda into: (into / "data").write_bytes(bytes(2**20)))


def make_old(folder, hours):
    then = time.time() - hours * 3600
    os.utime(f"{folder}.done", (then, then))
    return folder


def unused(key, hours):
    with cache.holding():
        folder = megabyte(key)
    return make_old(folder, hours)


def kept():
    return {path.parent.name for path in cache.folder().glob("zips/*/data")}


def test_past_the_limit_the_longest_unused_go():
    for key, hours in {"a": 2, "b": 3, "c": 1}.items():
        unused(key, hours)
    unused("d", 0)
    assert kept() == {"a", "c", "d"}


def test_within_the_limit_only_the_very_old_go():
    unused("a", 24 * 29)
    unused("b", 24 * 31)
    unused("c", 0)
    assert kept() == {"a", "c"}


def test_what_is_held_stays_however_old_and_goes_afterwards():
    hold = cache.Hold()
    hold.add(unused("a", 1) / "data")
    make_old(folder := cache.folder() / "zips" / "a", 1000)
    cache.trim(0)
    assert kept() == {"a"}
    hold.close()
    make_old(folder, 1)
    cache.trim(0)
    assert not cache.is_kept(folder)
    with pytest.raises(ArenaFault, match="was deleted from the cache"):
        hold.add(folder / "data")


def test_what_another_command_uses_stays_until_it_is_killed():
    folder = unused("a", 1)
    user = "from arena.packages.cache import *; print(cached_folder('zips', 'a', None)); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", user], **pipes) as command:
        command.stdout.readline()
        make_old(folder, 1)
        cache.trim(0)
        assert kept() == {"a"}
        command.kill()
    cache.trim(0)
    assert kept() == set()


def test_discarding_leaves_only_what_others_hold():
    with cache.holding():
        megabyte("shared")
        with cache.holding() as refused:
            megabyte("shared"), megabyte("own")
            assert refused.size() == 2 * 2**20
            refused.close(discard=True)
        assert kept() == {"shared"}


def test_a_full_disk_is_the_arenas_fault_and_the_cache_makes_room():
    def fill(folder):
        (folder / "data").touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    unused("a", 1)
    with pytest.raises(ArenaFault, match="No space left on device"):
        cache.cached_folder("zips", "b", fill)
    assert kept() == set()
