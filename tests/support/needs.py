"""Marks for tests that need a program which a machine may lack.

With ARENA_TEST_EVERYTHING set, as in CI, nothing is skipped, so a missing program fails them.
"""

import os
import shutil
from pathlib import Path

import pytest

from arena.runner.sandbox import why_unavailable
from tests.support import postgres


def chromium_path():
    # The headless shell opens a page in a third of the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def firefox_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def nginx_path():
    return shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def _skipped_because(reason):
    is_optional = not os.environ.get("ARENA_TEST_EVERYTHING")
    return pytest.mark.skipif(bool(reason) and is_optional, reason=reason or "")


needs_chromium = _skipped_because(not chromium_path() and "Chromium is not installed")
needs_cpp = _skipped_because(not shutil.which("g++") and "g++ is not installed")
needs_firefox = _skipped_because(not firefox_path() and "Firefox is not installed")
needs_java = _skipped_because(not shutil.which("javac") and "no JDK is installed")
needs_nginx = _skipped_because(not nginx_path() and "nginx is not installed")
needs_openssl = _skipped_because(not shutil.which("openssl") and "openssl is not installed")
needs_systemd = _skipped_because(not shutil.which("systemd-analyze") and "systemd is not installed")
needs_node = _skipped_because(not shutil.which("node") and "node is not installed")
needs_oidc_provider = _skipped_because(
    not (Path(__file__).parents[2] / "node_modules/oidc-provider").exists()
    and "npm's oidc-provider is not installed: run `npm ci`"
)
needs_postgres = _skipped_because(not postgres.programs() and "PostgreSQL is not installed")
needs_sandbox = _skipped_because(why_unavailable())

free_and_sandboxed = [
    pytest.param(["--no-sandbox"], id="free"),
    pytest.param(["--sandbox"], id="sandboxed", marks=needs_sandbox),
]
"""The options for running a test's bots both ways."""
