"""The description of a bot: its name, what it is made from, and how it is to be run."""

import importlib.util
import re
import shlex
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

Kind = Literal["house", "file", "folder", "exec", "leuven", "llm", "remote", "upload", "person"]
"""Only a hosted server can reach a connected bot or an upload."""
_ORIGINS = {"house": "house bot", "remote": "connected bot", "upload": "uploaded bot"}


@dataclass(frozen=True)
class Sandbox:
    """What a sandboxed bot may use."""

    memory_bytes: int = 2**30
    cores: int = 1
    ponder: bool = False
    """Whether it keeps running while it is not on its clock."""
    withhold: tuple[str, ...] = ()
    """The names of the house bots whose code it can neither import nor read."""

    @property
    def cores_per_game(self) -> int:
        return self.cores * (2 if self.ponder else 1)


@dataclass(frozen=True)
class Package:
    """Where a bot's files are."""

    folder: str
    """The folder of its Python file, or the one that its command runs in."""
    root: str | None = None
    """The top of its package, at or above `folder`. A loose file among other bots has none."""
    build: str | None = None
    """A shell command that is run once in a copy of `root`, before the bot plays."""


@dataclass(frozen=True)
class Filing:
    """What a course system's export says of a hand-in."""

    system: Literal["Moodle", "Canvas"]
    export: str
    """The folder that it lies in, with those of the rest of the class."""
    name: str
    """Of a person or a group."""
    numbers: tuple[str, ...]
    """The system's for that person or group. An older Moodle gives a group its members'."""
    is_group: bool = False
    """Whether the export itself shows that. A newer Moodle's does not, and nor does Canvas's."""
    is_anonymous: bool = False
    is_late: bool = False


@dataclass(frozen=True)
class Recalled:
    """How a version from the store was named, as in `BOT@VERSION`."""

    path: str
    """Of the bot that it is a version of."""
    label: str
    """A hash that the store knows, or else `previous`."""


@dataclass(frozen=True)
class Provenance:
    """How a bot was handed in, where its package does not tell."""

    handed_in: str | None = None
    """The path that its owner would know it by, if its package is an unpacked copy."""
    found_in: str | None = None
    """The path that it was entered by, from which such a copy can be made again."""
    filed_as: str | None = field(default=None, compare=False)
    """The name of its folder or zip, if it goes by another. That tells whose it is."""
    filing: Filing | None = field(default=None, compare=False)
    is_untrusted: bool = field(default=False, compare=False)
    """Whether it came in an archive or a folder of several bots, and so needs the sandbox."""
    recalled: Recalled | None = None


@dataclass(frozen=True)
class Snapshot:
    """The copy of a bot's files that a run plays. Its paths hold only during that run."""

    digest: str | None
    """By which a store keeps it. None if the bot was too large, and only its code was copied."""
    package: Package
    target: str


@dataclass(frozen=True)
class BotSource:
    """Whoever takes a seat, as they were entered. A stored plan holds it, so its fields are public.

    Callers ask its properties, and leave `kind` to this class.
    """

    name: str
    kind: Kind
    target: str
    """A house bot's module, the absolute path of the file to run, a command, an address or a model.

    For a connected bot it is the id of one connection, or empty if any under its name will do.
    """
    package: Package | None = None
    version: str | None = None
    params: dict[str, Any] = field(default_factory=dict, hash=False)
    provenance: Provenance = Provenance()
    snapshot: Snapshot | None = None
    sandbox: Sandbox | None = None
    install: bool = False
    """Whether its `requirements.txt` may be downloaded."""
    sees_model_keys: bool = field(default=False, compare=False)
    """Whether it gets the `OPENAI_` variables, as the user's own does where no model plays."""
    prompt: str = ""
    """A language model's, as it was read when the bot was entered."""
    fault: str | None = None
    """Why it is known not to load. Such a bot forfeits without being started."""
    is_proven: bool = field(default=False, compare=False)
    """Whether it is known to load, so that it need not be started to win by forfeit."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: Any) -> Any:
        from pydantic_core import core_schema  # not above: it is slow to import

        return core_schema.no_info_before_validator_function(_in_parts, handler(source))

    def with_package(self, **changes: Any) -> Self:
        assert self.package is not None
        return replace(self, package=replace(self.package, **changes))

    def with_provenance(self, **changes: Any) -> Self:
        return replace(self, provenance=replace(self.provenance, **changes))

    @property
    def played(self) -> Self:
        """The bot with the paths of its snapshot, if it has one, in place of its author's."""
        if (copy := self.snapshot) is None:
            return self
        return replace(self, target=copy.target, package=copy.package, snapshot=None)

    @property
    def folder(self) -> str | None:
        return self.package.folder if self.package else None

    @property
    def root(self) -> str | None:
        return self.package.root if self.package else None

    @property
    def build(self) -> str | None:
        return self.package.build if self.package else None

    @property
    def handed_in(self) -> str | None:
        return self.provenance.handed_in

    @property
    def recalled(self) -> Recalled | None:
        """Set if it is a version from the store, which has no files but its snapshot's."""
        return self.provenance.recalled

    @property
    def plain_name(self) -> str:
        """Its name without the version that a recalled bot has in it."""
        return re.sub("@[0-9a-f]{8}(?=$|:)", "", self.name) if self.recalled else self.name

    @property
    def is_house(self) -> bool:
        return self.kind == "house"

    @property
    def level(self) -> int | None:
        """Which of a house bot's levels it is, if any."""
        return self.params.get("level") if self.is_house else None

    @property
    def is_agent(self) -> bool:
        """Whether it is a program that listens at `target`, and plays one game at a time."""
        return self.kind == "leuven"

    @property
    def is_model(self) -> bool:
        """Whether it is a language model, which the command itself asks for each move."""
        return self.kind == "llm"

    @property
    def is_confined(self) -> bool:
        """Whether the arena limits what it may use, as it does for other people's code."""
        return bool(self.sandbox) or self.is_connected or self.is_upload

    @property
    def is_person(self) -> bool:
        """Whether it is somebody at a keyboard, who has no clock."""
        return self.kind == "person"

    @property
    def is_connected(self) -> bool:
        """Whether it comes to the arena by itself, so that there is no process to start."""
        return self.kind in ("remote", "person")

    @property
    def is_upload(self) -> bool:
        """Whether its files are in a server's store."""
        return self.kind == "upload"

    @property
    def entry(self) -> Path | None:
        """The Python file that holds `calculate_move`, if it has one."""
        if self.is_house:
            return house_file(self.target)
        return Path(self.target) if self.kind in ("file", "folder") else None

    @property
    def command(self) -> list[str]:
        """The words that start the bot, if it is a program."""
        return shlex.split(self.target) if self.kind == "exec" else []

    @property
    def top(self) -> Path | None:
        """The folder under which its files lie, if it has any of its own."""
        return Path(self.root or self.folder) if self.folder else None

    @property
    def is_package(self) -> bool:
        """Whether everything under `top` is its own. A loose file lies among other things."""
        return self.kind == "folder" or (self.kind == "exec" and self.root is not None)

    @property
    def origin(self) -> str:
        """Where it came from, for a person to read."""
        if self.recalled:
            return f"{self.recalled.path}@{self.recalled.label}"
        if self.handed_in:
            return self.handed_in
        if self.kind in ("file", "folder"):
            return self.target
        return _ORIGINS.get(self.kind, f"{self.kind}:{self.target}")


def _in_parts(stored: Any) -> Any:
    """Read a bot of a plan of release 1 or 2, where the parts' fields stand among its own."""
    if isinstance(stored, dict) and stored.get("folder"):
        return stored | {"package": stored, "provenance": stored}
    return stored


def house_file(module: str) -> Path:
    """The file of a house bot or a starter, found without importing it."""
    package, *inside = module.split(".")
    spec = importlib.util.find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent.joinpath(*inside).with_suffix(".py")
