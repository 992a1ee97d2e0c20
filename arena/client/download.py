"""Fetching all of a competition's entries from its server."""

import csv
import tempfile
from pathlib import Path
from typing import Any

from arena.client.remote import Remote
from arena.common.folders import filling
from arena.packages import transfer
from arena.packages.unpacking.courses import MANIFEST


def download_entries(remote: Remote, secret: str, folder: Path) -> list[dict[str, Any]]:
    """Returns the rows of the manifest."""
    with filling(folder) as draft, tempfile.TemporaryFile(dir=draft.parent) as archive:
        remote.fetch("/api/admin/download", None, secret, into=archive)
        transfer.unpack(archive, draft)
    with (folder / MANIFEST).open(encoding="utf-8-sig", newline="") as manifest:
        return list(csv.DictReader(manifest))
