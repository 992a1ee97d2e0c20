"""Functions for a Worker to call. It imports them by name, which it cannot do with a test's."""

import os

from arena.common.errors import warn
from tests.support.waiting import wait_until


def process_id(_):
    return os.getpid()


def die(_):
    os._exit(1)


def wait_for(_, file):
    wait_until(file.exists)


def doubt(_):
    warn("a and b are one version.")
