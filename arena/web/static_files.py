"""The scripts, styles and icon of the site."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`: Windows' registry may call a script plain text, which no browser will run.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class StaticFile(NamedTuple):
    text: str
    media_type: str
    etag: str


@cache
def static_files() -> dict[str, StaticFile]:
    return {path.name: _read(path) for path in _FOLDER.iterdir() if path.suffix in _TYPES}


def _read(path: Path) -> StaticFile:
    text = path.read_text(encoding="utf-8")
    return StaticFile(
        text, _TYPES[path.suffix], f'"{hashlib.sha256(text.encode()).hexdigest()[:16]}"'
    )
