"""Keeping house bots from a sandbox: where their copies lie, and the mounts that cover them.

Each module is replaced by one that raises an ImportError with the reason. So the reason reaches
any Python that the bot or its build starts, and there is no import hook to get around.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from arena.games import GAMES
from arena.packages import transfer
from arena.runner.sandbox import mounts

_SOLVER = "arena.solver"
_STAND_IN = """raise ImportError(
    "{module} is withheld: you may play against {name}, but your bot may not use its code"
)
"""

HandOver = Callable[[bytes], int]
"""Gives bubblewrap a file's content, and returns the descriptor from which it reads that."""


class Withheld:
    """The files of some house bots, in every installation of the arena that a sandbox sees."""

    def __init__(self, names: Sequence[str], libraries: str | None = None) -> None:
        """Find those files. `libraries` is the folder of a bot's installed requirements."""
        stand_ins = {
            module: _STAND_IN.format(module=module, name=name).encode()
            for game in GAMES.values()
            for name, bot in game.house_bots.items()
            if name in names
            for module in (bot.module, *bot.own_modules)
        }
        self.has_solver = _SOLVER in stand_ins
        self._folders: dict[Path, bytes | None] = {}
        """Each that is hidden whole, with the `__init__.py` that is left in it."""
        self._modules: dict[Path, dict[str, bytes]] = {}
        """Each folder that loses some of its modules, with their stand-ins."""
        roots = [*_installations(), *map(Path, filter(None, [libraries]))] if names else []
        for root in roots:
            for module, stand_in in stand_ins.items():
                path = root.joinpath(*module.split(".")).resolve()
                if path.is_dir():
                    self._folders[path] = stand_in
                elif path.with_suffix(".py").exists():
                    self._modules.setdefault(path.parent, {})[path.name] = stand_in
        if names and (history := mounts.source_root().resolve() / ".git").is_dir():
            self._folders[history] = None
        if self.has_solver:
            from arena.solver import cache_folder  # not above, for the reason in `mounts.caches`

            with suppress(OSError):  # or it might be made, and filled, while the bot is watching
                (cache := cache_folder()).mkdir(parents=True, exist_ok=True)
                self._folders[cache.resolve()] = None

    def taken_from(self, files: transfer.Files) -> transfer.Files:
        """A bot's files without any that are withheld, as those around a checkout may be."""
        if not (self._folders or self._modules):
            return files
        return {name: path for name, path in files.items() if not self._has(path.resolve())}

    def mount_arguments(self, shown: Sequence[Path], hand_over: HandOver) -> list[str]:
        """bubblewrap's arguments for covering what the `shown` paths would give away."""

        def file(place: Path, content: bytes) -> list[str]:
            return ["--perms", "0444", "--file", str(hand_over(content)), str(place)]

        arguments, covered = [], []
        # What stays is listed, since Python may yet write a withheld module's bytecode beside it.
        for folder, stand_ins in sorted(self._modules.items()):
            for place in _places_of(folder, shown):
                covered.append(place)
                arguments += ["--tmpfs", str(place), "--dir", str(place / "__pycache__")]
                for path in (*folder.iterdir(), *folder.glob("__pycache__/*")):
                    if path.name != "__pycache__" and not self._has(path.resolve()):
                        inside = place / path.relative_to(folder)
                        arguments += ["--ro-bind-try", str(path), str(inside)]
                for name, stand_in in stand_ins.items():
                    arguments += file(place / f"{name}.py", stand_in)
        for folder, init in self._folders.items():
            for place in _places_of(folder, shown):
                covered.append(place)
                arguments += ["--tmpfs", str(place)]
                arguments += file(place / "__init__.py", init) if init else []
        return arguments + [word for place in covered for word in ("--remount-ro", str(place))]

    def _has(self, path: Path) -> bool:
        """Whether it is withheld: source, bytecode, or a copy such as `master.py.orig`."""
        folder = path.parent.parent if path.parent.name == "__pycache__" else path.parent
        is_module = path.name.lstrip(".#").partition(".")[0] in self._modules.get(folder, ())
        return is_module or any(map(path.is_relative_to, self._folders))


@functools.cache
def _installations() -> list[Path]:
    """Return this installation, what pip built from it, and those of other Pythons in view."""
    shared, own = mounts.shared_paths(), mounts.source_root()
    others = [folder for path in shared for folder in path.glob("python*/*-packages")]
    roots = [own, own / "build" / "lib", *shared, *others]
    return [root for root in roots if (root / "arena" / "runner").is_dir()]


def _places_of(folder: Path, shown: Sequence[Path]) -> Iterator[Path]:
    """Yield each path at which a sandbox sees a folder: two, if `lib64` is a link to `lib`."""
    for path in shown:
        if folder.is_relative_to(real := path.resolve()):
            yield path / folder.relative_to(real)
