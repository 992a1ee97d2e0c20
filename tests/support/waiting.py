"""Waiting for what another process does, where it gives no signal to wait on."""

import time

import psutil

_PATIENCE_SECONDS = 120


def wait_until(condition):
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return result


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
