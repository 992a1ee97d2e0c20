"""Waiting for what another process does, where it gives no signal to wait on."""

import time

import psutil

_PATIENCE_SECONDS = 120


def wait_until(condition):
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < _PATIENCE_SECONDS, "it never happened"
        time.sleep(min(0.01 + waited / 10, 0.15))  # asking a server takes time from its work
    return result


def command_of(process):
    """Its arguments, or none if it has ended since it was listed."""
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
