"""Backing up, restoring and moving a store, with whatever its server keeps outside it."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from arena.common import assets, user_config
from arena.common.atomic import replacing
from arena.common.errors import ArenaError
from arena.common.files import writing
from arena.common.locations import StoreLocation
from arena.competition.registry import last_served
from arena.storage.store import Store

if TYPE_CHECKING:
    from arena.storage.copying import Copied

_MARK = "backup"
"""So that even one with nothing else to save has a file."""
_KEYS, _ASSETS, _FILES = "keys.json", "assets/", "files/"


def back_up(store: Store, file: Path) -> list[str]:
    """Write a backup, and return what it holds. An earlier one stays until this is whole."""
    _check_replaceable(store, file)
    saved = store.backups.files() | _kept_outside(store)
    with writing(file), replacing(file, mode=0o600) as unfinished:
        store.backups.copy_to(unfinished)
        with Store(unfinished) as copy:
            copy.backups.replace_files(saved | {_MARK: b""})
    files = (Path(name).name for name in saved if name.startswith(_FILES))
    return [*(["the server's secrets"] if _KEYS in saved else []), *files]


def restore(store: Store) -> str | None:
    """Make a backup an ordinary store, by putting back what it holds. Says what was done."""
    if not (saved := store.backups.files()):
        return None
    beside = store.location.parent if isinstance(store.location, Path) else Path()
    folder = beside / f"{store.location.name}-files"
    for name, content in saved.items():
        if name == _KEYS:
            user_config.write_keys(
                store.location, user_config.ServerKeys.model_validate_json(content)
            )
        elif name.startswith(_ASSETS):
            assets.put(content)
        elif name.startswith(_FILES):
            with writing(path := folder / Path(name).parent.name / Path(name).name):
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                path.write_bytes(content)
    store.backups.replace_files({})
    where = f" The competitions' files and rosters are in {folder}." if folder.exists() else ""
    return (
        f"{store.location} was a backup, and is now the store, with the secrets that it had.{where}"
    )


def copy_store(
    source: StoreLocation, target: StoreLocation, on_progress: Callable[[int, int], None]
) -> "Copied":
    """Copy a store and its secrets. It must have no server, whose later games would be lost."""
    if source.resolve() == target.resolve():
        raise ArenaError(f"{target} is the store itself. Name a new file or database.")
    served = "A server is using {}. Stop it first; `arena backup` copies a store that is served."
    with Store(source) as store, ExitStack() as stack:
        store.keep_servers_off(served.format(source))
        if keys := user_config.read_keys(source):
            stack.enter_context(user_config.sole_server(source, served.format(source)))
        copied = store.backups.copy_checked(target, on_progress)
    if keys:
        user_config.write_keys(target, keys)
    return copied


def _kept_outside(store: Store) -> dict[str, bytes]:
    saved = {}
    if keys := user_config.read_keys(store.location):
        saved[_KEYS] = keys.model_dump_json().encode()
    for settings, file in last_served(store):
        digests = {digest for board in settings.boards for digest in settings.game.assets(board)}
        saved |= {_ASSETS + digest: assets.get(digest) for digest in filter(assets.has, digests)}
        people = store.people.load(store.competitions.find(settings.name).id).people
        # The file may still list somebody who has been erased, and the store has the class.
        roster = None if any(each.is_erased for each in people) else settings.roster
        for path in (file, roster):
            if path and path.is_file():
                saved[f"{_FILES}{settings.name}/{path.name}"] = path.read_bytes()
    return saved


def _check_replaceable(store: Store, file: Path) -> None:
    """Refuse to write over the store, or over any file that is no backup."""
    if file.resolve() == store.location.resolve():
        raise ArenaError(f"{file} is the store itself. Name another file for its backup.")
    if file.exists() and not store.backups.is_backup(file):
        raise ArenaError(f"{file} exists, and is no backup. Name another file.")
