"""Files that a game's settings name by hash, such as a word list, in the user's cache folder."""

import hashlib
import os
import re
from pathlib import Path

from platformdirs import user_cache_path

from arena.common.atomic import write_whole
from arena.common.errors import ArenaError
from arena.common.files import writing_into
from arena.common.text import quote

FOLDER_VARIABLE = "ARENA_ASSETS"
_DIGEST = re.compile("[0-9a-f]{32}")


def folder() -> Path:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen) if chosen else user_cache_path("dots-arena") / "assets"


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def has(digest: str) -> bool:
    return bool(_DIGEST.fullmatch(digest)) and (folder() / digest).is_file()


def get(digest: str) -> bytes:
    if not has(digest):
        raise ArenaError(
            f"The file with the hash {quote(digest)} is not in {folder()}. "
            "Start a game with the same options on this machine to put it there."
        )
    return (folder() / digest).read_bytes()


def put(content: bytes) -> str:
    digest = digest_of(content)
    if not has(digest):
        with writing_into(folder(), FOLDER_VARIABLE):
            folder().mkdir(parents=True, exist_ok=True)
            write_whole(folder() / digest, content)
    return digest
