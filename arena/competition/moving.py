"""Moving a store to another database, with the secrets that its server keeps outside it."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from arena.common import user_config
from arena.common.errors import ArenaError
from arena.common.locations import StoreLocation
from arena.storage.store import Store

if TYPE_CHECKING:
    from arena.storage.copying import Copied


def copy_store(
    source: StoreLocation, target: StoreLocation, on_progress: Callable[[int, int], None]
) -> "Copied":
    """The source must have no server, whose later games the copy would lack."""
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
