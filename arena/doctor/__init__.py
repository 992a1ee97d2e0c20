"""Checks of the machine that a server is to run on. Each says what it found, and the remedy."""

from collections.abc import Callable, Iterator

from arena.common.errors import ArenaError
from arena.doctor.certificate import check_certificate
from arena.doctor.findings import Finding, Setup, failure
from arena.doctor.machine import check_clock, check_open_files, check_sandbox
from arena.doctor.providers import check_platforms, check_sign_in
from arena.doctor.stored_files import check_backups, check_competitions, check_disk

CHECKS: dict[str, Callable[[Setup], Iterator[Finding]]] = {
    "competitions": check_competitions,
    "sandbox": check_sandbox,
    "disk": check_disk,
    "backups": check_backups,
    "open files": check_open_files,
    "clock": check_clock,
    "certificate": check_certificate,
    "sign-in": check_sign_in,
    "course systems": check_platforms,
}


def examine(setup: Setup) -> Iterator[tuple[str, Finding]]:
    """Run every check, and yield its title with each finding. One that fails stops no other."""
    for title, check in CHECKS.items():
        try:
            for finding in check(setup):
                yield title, finding
        except (ArenaError, OSError) as error:
            yield title, failure(str(error))
