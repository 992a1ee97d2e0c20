"""Each cause for which no sandbox starts gets its own remedy."""

import os
import sys
from pathlib import Path

import pytest

from arena.runner.sandbox import probing
from tests.support.bots import write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The sandbox needs Linux.")

APPARMOR = {"proc/sys/kernel/apparmor_restrict_unprivileged_userns": "1\n"}
PROFILE = "etc/apparmor.d/bwrap-userns-restrict"
LOAD = f"sudo apparmor_parser -r /{PROFILE}"
NO_NAMESPACE = "echo bwrap: setting up uid map: Permission denied >&2; exit 1"


@pytest.fixture
def system(tmp_path, monkeypatch):
    """Makes a system with these files, whose `bwrap` is this script."""

    def make(files, script=NO_NAMESPACE):
        for name, content in files.items():
            write(tmp_path / name, content)
        write(tmp_path / "bin" / "bwrap", f"#!/bin/sh\n{script}").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
        monkeypatch.setattr(probing, "_ROOT", tmp_path)
        monkeypatch.setattr(probing, "bubblewrap_version", lambda: (0, 8))

    return make


@pytest.mark.parametrize(
    ("files", "remedy"),
    [
        ({}, "It needs the right to make namespaces"),
        ({"proc/sys/user/max_user_namespaces": "0\n"}, "echo user.max_user_namespaces=15000 |"),
        ({"proc/sys/kernel/unprivileged_userns_clone": "0\n"}, "unprivileged_userns_clone=1 |"),
        ({"run/.containerenv": "", **APPARMOR}, "--security-opt 'unmask=/proc/*'"),
        (APPARMOR, "allows only /usr/bin/bwrap"),
    ],
)
def test_the_remedy_follows_from_the_system(system, files, remedy):
    system(files)
    obstacle = probing.find_obstacle()
    assert "setting up uid map" in obstacle.cause
    assert remedy in obstacle.remedy


def test_a_setuid_bubblewrap_is_not_put_down_to_namespaces(system, tmp_path):
    system(APPARMOR, "echo bwrap: The --size option is not permitted in setuid mode >&2; exit 1")
    remedy = probing.find_obstacle().remedy
    assert remedy.endswith(f"sudo chmod u-s {tmp_path}/bin/bwrap")
    assert "namespaces" not in remedy


@pytest.mark.parametrize(
    ("profiles", "ending"),
    [
        ([], f"extra-profiles/bwrap-userns-restrict /{PROFILE} && {LOAD}"),
        ([PROFILE], f"with: {LOAD}"),
        ([PROFILE, "etc/apparmor.d/bwrap"], f"with: sudo rm /etc/apparmor.d/bwrap && {LOAD}"),
    ],
)
def test_under_apparmor_the_remedy_is_ubuntus_own_profile_alone(system, profiles, ending):
    system(APPARMOR | dict.fromkeys(profiles, ""))
    assert probing._bubblewrap_remedy(Path("/usr/bin/bwrap"), "denied").endswith(ending)


def test_root_under_ubuntus_profile_is_told_to_be_somebody_else(system, monkeypatch):
    system({PROFILE: ""}, 'case "$*" in *confinement) echo PermissionError >&2; exit 1 ;; esac')
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    assert probing.find_obstacle().remedy.startswith("Run as an ordinary user")
