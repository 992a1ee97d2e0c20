"""Waiting for what another process does, where it gives no signal to wait on."""

import time

_PATIENCE_SECONDS = 120


def wait_until(condition):
    give_up = time.monotonic() + _PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return result
