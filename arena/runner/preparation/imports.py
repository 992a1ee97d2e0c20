"""Where a Python bot runs and which of its modules come first, worked out from its code."""

import re
import sys
from importlib import machinery
from pathlib import Path

from arena.packages.inspection import Code, outline_of
from arena.packages.outline import Outline
from arena.packages.source import BotSource
from arena.runner.launch import Launch

_SPARE_PACKAGE_NAME = "bot_package"


def with_import_plan(launch: Launch, source: BotSource) -> Launch:
    entry, top = source.entry, source.top
    assert entry is not None and top is not None
    code = Code(entry)
    code.check_size()
    depth = max((each.level for each in outline_of(entry).imports), default=0)
    has_own_folder = source.is_package or source.root is not None
    return launch._replace(
        target=entry.relative_to(top).as_posix(),
        workdir=_workdir(code, entry.parent, top).relative_to(top).as_posix(),
        quoted_params=[name for name in source.params if name in code.strings],
        first_modules=_first_modules(code, entry) if has_own_folder else None,
        package=_package(code, entry, top, depth),
        has_relative_imports=depth > 0,
    )


def _workdir(code: Code, folder: Path, top: Path) -> Path:
    """The file's folder, unless its paths hold only further up, as for `python src/bot.py`."""
    named = {re.split(r"[/\\]", text.removeprefix("./"))[0] for text in code.strings}
    around = [each for each in (folder, *folder.parents) if each.is_relative_to(top)]
    for each in around if len(around) > 1 else ():
        if named & {path.name for path in each.iterdir()} or ".." in named:
            return each
    return folder


def _first_modules(code: Code, entry: Path) -> list[str]:
    """The modules beside it that it imports, and that have what it takes from them.

    An old bot called `random.py` is not what `random.choice` means, so there the library is found.
    """
    return [
        name
        for name, taken in code.imports.items()
        if name != entry.stem and _can_be_hidden(name) and _offers(entry.parent / name, taken)
    ]


def _can_be_hidden(name: str) -> bool:
    is_frozen = machinery.FrozenImporter.find_spec(name) is not None
    return not (is_frozen or name in (*sys.builtin_module_names, "encodings", "__main__"))


def _offers(module: Path, taken: set[str]) -> bool:
    file = next(filter(Path.is_file, (module / "__init__.py", module.with_suffix(".py"))), None)
    outline = outline_of(file) if file else Outline()
    offered = {*outline.names, *outline.imported_names, *outline.classes}
    if module.is_dir():
        offered |= {path.name.partition(".")[0] for path in module.iterdir()}
    is_open_ended = not taken - {"*"} or bool(offered & {"*", "__getattr__"})
    return bool(taken & offered) or (file is not None and is_open_ended)


def _package(code: Code, entry: Path, top: Path, depth: int) -> tuple[str, str] | None:
    """The outermost package, if the bot imports from it by dots or by its name."""
    folder, levels = entry.parent, 1
    while folder != top and (levels < depth or (folder.parent / "__init__.py").is_file()):
        folder, levels = folder.parent, levels + 1
    name = folder.name
    is_taken = name in (*sys.stdlib_module_names, "arena", "bots") or (
        machinery.PathFinder.find_spec(name, _library_folders()) is not None
    )
    is_own_module = (entry.parent / f"{name}.py").is_file() or (entry.parent / name).is_dir()
    is_free = name.isidentifier() and not is_taken and not is_own_module
    if not (depth or (is_free and name in code.imports)):
        return None
    return name if is_free else _SPARE_PACKAGE_NAME, folder.relative_to(top).as_posix()


def _library_folders() -> list[str]:
    return [each for each in sys.path if each.endswith(("site-packages", "dist-packages"))]
