"""The secrets that this user holds, in files of their config folder that only they can read."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_config_path
from pydantic import BaseModel, Field, ValidationError

from arena.common.atomic import write_whole
from arena.common.errors import ArenaError
from arena.common.files import writing_into
from arena.common.locations import StoreLocation
from arena.common.seeds import typed_code

FOLDER_VARIABLE = "ARENA_CONFIG"
SECRET_VARIABLE = "ARENA_ADMIN_SECRET"


def folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen) if chosen else user_config_path("dots-arena")


def write_private(path: Path, text: str) -> None:
    with writing_into(folder(), FOLDER_VARIABLE):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, text.encode(), mode=0o600)


class ServerKeys(BaseModel):
    """A server's secrets, kept for each store so that a restart and `arena admin` find them."""

    secret: str = Field(default_factory=lambda: secrets.token_hex(20), repr=False)
    join_code: str = Field(default_factory=lambda: typed_code(2), repr=False)
    invitation_key: str = Field(default_factory=lambda: secrets.token_hex(20), repr=False)
    """From which the same invitations can be made again, since the store has only hashes."""
    url: str = ""
    """Where the server last listened, as reached from its own machine."""


def server_folder(store: StoreLocation) -> Path:
    digest = hashlib.sha256(os.fsencode(str(store.resolve()))).hexdigest()[:16]
    return folder() / "servers" / digest


def read_keys(store: StoreLocation) -> ServerKeys | None:
    try:
        return ServerKeys.model_validate_json((server_folder(store) / "keys.json").read_bytes())
    except (OSError, ValidationError):
        return None


def write_keys(store: StoreLocation, keys: ServerKeys) -> None:
    write_private(server_folder(store) / "keys.json", keys.model_dump_json(indent=2) + "\n")


@contextmanager
def sole_server(store: StoreLocation, refusal: str) -> Iterator[None]:
    """Keep this user's other servers off a store. The lock ends with its process."""
    from filelock import FileLock, Timeout  # slow to import, and only a server needs it

    lock = FileLock(server_folder(store) / "server.lock", timeout=1)
    with writing_into(folder(), FOLDER_VARIABLE):
        server_folder(store).mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = lock.acquire()
        except Timeout:
            raise ArenaError(refusal) from None
    with held:
        yield
