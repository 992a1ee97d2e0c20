"""What a bot is made from."""

import importlib.util
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

Kind = Literal["house", "file", "folder", "exec", "leuven", "remote", "upload"]
"""The last two are a hosted server's entrants, which only that server can reach."""
FUNCTION_NAMES = ("calculate_move", "calculateMove")
MAX_SOURCE_BYTES = 64 * 2**20
PYTHON_KINDS = ("house", "file", "folder")
SANDBOX_FOLDER = "/bot"
"""Where a sandboxed bot finds its files."""
_ORIGINS = {"house": "house bot", "remote": "connected bot", "upload": "uploaded bot"}


@dataclass(frozen=True)
class Sandbox:
    memory_bytes: int = 2**30


@dataclass(frozen=True)
class BotSource:
    name: str
    kind: Kind
    target: str
    """A house bot's module, the absolute path of the file to run, a command or an address."""
    folder: str | None = None
    """Where it runs."""
    version: str | None = None
    fault: str | None = None
    """Why it is known not to load. Such a bot forfeits without being started."""
    sandbox: Sandbox | None = None
    foreign: tuple[str, ...] = ()
    """Other entrants' programs, which nothing in their files would tell from this bot's data."""
    is_proven: bool = field(default=False, compare=False)
    """Whether it is known to load, so that it need not be started to win by forfeit."""
    root: str | None = None
    """The top of its package, at or above `folder`. A loose file among other bots has none."""
    handed_in: str | None = None
    """The path that its owner would know it by, if it runs from an unpacked copy."""
    found_in: str | None = None
    """The path that it was entered by, from which an unpacked copy can be made again."""
    params: dict[str, Any] = field(default_factory=dict, hash=False)
    build: str | None = None
    """A shell command that is run once in a copy of `root`, before it plays."""

    @property
    def origin(self) -> str:
        """Where it came from, for a person to read."""
        if self.handed_in:
            return self.handed_in
        if self.kind in ("file", "folder"):
            return self.target
        return _ORIGINS.get(self.kind, f"{self.kind}:{self.target}")


def python_file(kind: str, target: str) -> Path:
    """The file that holds `calculate_move`. A house bot's is found without importing it."""
    if kind != "house":
        return Path(target)
    package, *inside = target.split(".")
    spec = importlib.util.find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent.joinpath(*inside).with_suffix(".py")
