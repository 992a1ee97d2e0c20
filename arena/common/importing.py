"""Importing quickly, or only where a thing is used; and collecting garbage seldom."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

ALLOCATIONS_PER_COLLECTION = 20_000
"""Python's own 700 has a large gamestate or a class's marks scanned many times as it is made."""


@contextmanager
def long_lived() -> Iterator[None]:
    """Spare what is imported here from garbage collection, now and as the process ends.

    Modules last as long as the process, and scanning them takes a good part of a short command.
    """
    was_enabled, known = gc.isenabled(), len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > known:
            gc.freeze()
        if was_enabled:
            gc.enable()


class _CallablePackage(ModuleType):
    """A package that is also the public function of its name."""

    @property
    def _function(self) -> Any:
        # By name and on use, since the function is built on packages far above this one.
        return getattr(import_module("arena.api"), self.__name__.rpartition(".")[2])

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self._function(*arguments, **options)

    @property
    def __signature__(self) -> Any:
        return import_module("inspect").signature(self._function)

    def __reduce__(self) -> tuple[Any, ...]:
        # A function that is copied as a bot may refer to it, as to any other module.
        return import_module, (self.__name__,)

    def getdoc(self) -> Any:
        """Return what IPython shows for `arena.tournament?`."""
        return self._function.__doc__


def make_callable(package: str) -> None:
    """Let `arena.NAME(...)` call the function of `arena.api` that has a package's name.

    Importing the package binds that name to it, so the package itself must answer the call.
    """
    sys.modules[package].__class__ = _CallablePackage


def notebook_shell() -> Any:
    """Return IPython's shell if this process is a notebook's kernel, or else None."""
    shell = (ipython := sys.modules.get("IPython")) and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None
