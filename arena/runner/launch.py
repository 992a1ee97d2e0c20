"""What a bot's process is told about its bot. All of it is worked out beforehand, in the arena."""

from typing import Any, Literal, NamedTuple

PARAMS_VARIABLE = "ARENA_PARAMS"
"""Holds a bot's parameters as JSON."""


class Launch(NamedTuple):
    """A bot that is ready to start. Paths are relative to `top`, which a sandbox may move."""

    adapter: Literal["python", "exec", "leuven"]
    target: str
    """A Python file, a command or an address."""
    top: str | None = None
    """None for a bot with no files of its own."""
    workdir: str = "."
    params: dict[str, Any] | None = None
    quoted_params: list[str] | None = None
    """The parameters whose names its code has, so that it may declare them after loading."""
    first_modules: list[str] | None = None
    """Its own modules that come before any library's. None for a loose file, which has none."""
    package: tuple[str, str] | None = None
    """The name and the folder of the outermost Python package that its file lies in."""
    has_relative_imports: bool = False
    libraries: str | None = None
    """The absolute path of its installed requirements."""
    needs_install: bool = False
    """Whether it lists requirements that were not installed."""
