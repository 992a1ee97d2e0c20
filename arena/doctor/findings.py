"""What a check is given, and what it gives back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from arena.client.remote import Remote
from arena.common.clock import Clock
from arena.common.locations import StoreLocation
from arena.competition.rotation import Rotation

Status = Literal["ok", "warning", "failed", "skipped"]


@dataclass(frozen=True)
class Setup:
    """How the server is, or will be, started."""

    store: StoreLocation
    files: tuple[Path, ...] = ()
    """Of its competitions."""
    rotation: Rotation | None = None
    public: Remote | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    concurrency: int = 1
    clock: Clock = field(default_factory=Clock)


class Finding(NamedTuple):
    """One thing that a check has found."""

    status: Status
    text: str
    remedy: str | None = None


def ok(text: str) -> Finding:
    return Finding("ok", text)


def warning(text: str, remedy: str) -> Finding:
    """Return a finding of what works today, but may not last a term."""
    return Finding("warning", text, remedy)


def failure(text: str, remedy: str | None = None) -> Finding:
    """Return a finding of what does not work. Without a `remedy`, the text must hold one."""
    return Finding("failed", text, remedy)


def skipped(text: str) -> Finding:
    return Finding("skipped", text)
