"""The import hooks through which a bot finds its own modules."""

import importlib.machinery as machinery
import importlib.util
from collections.abc import Collection, Sequence
from pathlib import Path
from types import ModuleType

from arena.runner.adapters.bot_file import BotFile, ForgivingLoader


class FolderFinder(machinery.FileFinder):
    """Finds the modules in a bot's folder; or, at the front of the import path, `only` some."""

    def __init__(self, folder: Path, only: Collection[str] | None = None) -> None:
        super().__init__(
            str(folder),
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (ForgivingLoader, machinery.SOURCE_SUFFIXES),
        )
        self._only = only

    def find_spec(
        self, fullname: str, target: ModuleType | None = None
    ) -> machinery.ModuleSpec | None:
        if self._only is None or "." in fullname:
            return super().find_spec(fullname, target)
        return _loadable(super().find_spec(fullname, target)) if fullname in self._only else None


class LastFinder:
    """Finds what no library has: the bot's other modules, and its package."""

    def __init__(self, folders: Sequence[Path], package: tuple[str, Path] | None) -> None:
        self._finders = [FolderFinder(folder) for folder in folders]
        self._package = package

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> machinery.ModuleSpec | None:
        if path is not None:
            return None
        if self._package and name == self._package[0]:
            return _package_spec(*self._package)
        specs = (finder.find_spec(name) for finder in self._finders)
        return _loadable(next(filter(None, specs), None))

    def invalidate_caches(self) -> None:
        for finder in self._finders:
            finder.invalidate_caches()


class MainFileFinder:
    """Runs the bot's main file, with all that it is supplied, when one of its names is imported."""

    def __init__(self, bot: BotFile) -> None:
        self._bot = bot
        self._names = bot.names

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> machinery.ModuleSpec | None:
        return machinery.ModuleSpec(name, self) if name in self._names else None  # type: ignore[arg-type]

    def create_module(self, spec: machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        self._bot.run()  # the import gives whatever this leaves in `sys.modules`


class _EmptyLoader(machinery.SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        pass


def _loadable(spec: machinery.ModuleSpec | None) -> machinery.ModuleSpec | None:
    """Give a loader to a folder without `__init__.py`, which would else yield to any library."""
    if spec and spec.loader is None:
        spec.loader = _EmptyLoader(spec.name, "")
    return spec


def _package_spec(name: str, folder: Path) -> machinery.ModuleSpec | None:
    """A package whose name need not be its folder's, since a sandbox renames that."""
    init = folder / "__init__.py"
    if init.is_file():
        loader = ForgivingLoader(name, str(init))
        return importlib.util.spec_from_file_location(
            name, init, loader=loader, submodule_search_locations=[str(folder)]
        )
    spec = machinery.ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    return _loadable(spec)
