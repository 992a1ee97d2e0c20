"""The files that pages are made of: templates, scripts, styles, and the code editor."""

import base64
import hashlib
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from arena.common.text import count, one_line, shorten
from arena.common.units import format_ms

IMPORT_MAP = '{"imports": {"arena/": "/static/"}}'
"""The scripts import each other by these names, so that a page on the disk can map them too."""

_FOLDER = Path(__file__).with_name("static")
# Not from `mimetypes`: Windows' registry may call a script plain text, which no browser will run.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}
_ACE_FILES = ("ace.js", "mode-python.js", "ext-searchbox.js", "css/ace.css", "css/main-*")


class StaticFile(NamedTuple):
    """A file as it is served."""

    content: bytes
    media_type: str
    etag: str

    @property
    def text(self) -> str:
        # Git may have checked it out with CRLF, and a browser hashes an inlined script with LF.
        return self.content.decode().replace("\r\n", "\n")


@cache
def static_files() -> dict[str, StaticFile]:
    """Return the scripts, styles and icon by their paths, like `styles/base.css`."""
    paths = (path for path in _FOLDER.rglob("*") if path.suffix in _TYPES)
    return {path.relative_to(_FOLDER).as_posix(): _read(path) for path in paths}


def styles(*names: str) -> str:
    """Return these style sheets as one text."""
    return "".join(static_files()[f"styles/{name}.css"].text for name in names)


@cache
def ace_files() -> dict[str, StaticFile]:
    """Return the files of Ace that the editor needs, by their names."""
    # Importing the package that ships them would import Django.
    folder = Path(str(distribution("django-ace").locate_file("django_ace/static/django_ace/ace")))
    return {path.name: _read(path) for pattern in _ACE_FILES for path in folder.glob(pattern)}


def policy_hash(text: str) -> str:
    """Name an inline script or style in a content security policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _read(path: Path) -> StaticFile:
    content = path.read_bytes()
    return StaticFile(content, _TYPES[path.suffix], f'"{hashlib.sha256(content).hexdigest()[:16]}"')


def render(template: str, **values: Any) -> str:
    return environment().get_template(f"{template}.html").render(values)


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("arena.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals["import_map"] = IMPORT_MAP
    jinja.filters |= {
        "counted": count,
        "moment": lambda time: f"{time:%A} {time.day} {time:%B %Y, %H:%M} (UTC{time:%z})",
        "label": one_line,
        "ms": format_ms,
        "number": lambda value: f"{value:,}",
        "percent": lambda share: f"{share:.0%}",
        "whole": round,
        "points": lambda value: f"{value:.2f}".rstrip("0").rstrip("."),
        "version": lambda version: shorten(one_line(version), 24) if version else "no version",
    }
    return jinja
