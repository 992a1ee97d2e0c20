"""Making a package's scripts run although they were saved with Windows line endings."""

import hashlib
from pathlib import Path

from arena.packages.cache import cached_folder
from arena.packages.transfer import Files

_LARGEST_SCRIPT = 2**20
_SCRIPT_ENDINGS = (".sh", ".bash", ".mk", "makefile")
_BOM = b"\xef\xbb\xbf"


def with_unix_scripts(files: Files) -> Files:
    """Return the files, with a mended copy for each such script. Data stays as it is."""
    return {name: _mended(name, path) or path for name, path in files.items()}


def _mended(name: str, path: Path) -> Path | None:
    try:
        with path.open("rb") as file:
            start = file.read(len(_BOM) + 2)
            has_interpreter = start.removeprefix(_BOM).startswith(b"#!")
            if not (has_interpreter or name.lower().endswith(_SCRIPT_ENDINGS)):
                return None
            saved = start + file.read(_LARGEST_SCRIPT)
    except (FileNotFoundError, PermissionError):
        return None  # the bot will find it missing
    script = saved.removeprefix(_BOM).replace(b"\r\n", b"\n")
    if script == saved or len(saved) > _LARGEST_SCRIPT or b"\0" in saved:
        return None

    def write(folder: Path) -> None:
        (folder / "script").write_bytes(script)
        (folder / "script").chmod(0o755)  # Windows has no such permission to give it

    return cached_folder("scripts", hashlib.sha256(script).hexdigest()[:24], write) / "script"
