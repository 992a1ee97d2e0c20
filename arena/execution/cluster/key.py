"""A cluster's key: a file of Dask's configuration, with which only its holders can take part."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from arena.common.errors import ArenaError
from arena.common.files import cannot

_REQUEST = "req -x509 -newkey rsa:3072 -nodes -days 3650 -subj /CN=arena-cluster"


def write_key(file: Path) -> None:
    """Write a new key to a file that only its owner can read. An existing file is refused."""
    certificate, key = _self_signed()
    own = {"cert": certificate, "key": key}
    tls = {"ca-file": certificate, "scheduler": own, "worker": own, "client": own}
    # Even without a dashboard, Dask would show its logs and tasks to whoever asks over HTTP.
    no_pages: dict[str, object] = {"http": {"routes": []}}
    settings = {
        "comm": {"require-encryption": True, "default-scheme": "tls", "tls": tls},
        "scheduler": no_pages,
        "worker": no_pages,
    }
    try:
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as opened:
            json.dump({"distributed": settings}, opened, indent=2)
    except FileExistsError:
        raise ArenaError(f"{file} exists already. Choose another name.") from None
    except OSError as error:
        raise ArenaError(cannot("write", file, error)) from error


def _self_signed() -> tuple[str, str]:
    """Return a new certificate and its private key, in the PEM format."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["openssl", *_REQUEST.split(), "-out", "certificate", "-keyout", "key"]
        try:
            subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
        except FileNotFoundError:
            raise ArenaError("Making a key needs the openssl command. Install it.") from None
        except subprocess.CalledProcessError as error:
            cause = error.stderr.strip().rpartition("\n")[2]
            raise ArenaError(f"openssl could not make a key: {cause}") from None
        return Path(folder, "certificate").read_text(), Path(folder, "key").read_text()
