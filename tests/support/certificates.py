"""Certificates for tests, made by openssl."""

import subprocess
from pathlib import Path


def openssl(folder: Path, arguments: str) -> None:
    subprocess.run(["openssl", *arguments.split()], cwd=folder, check=True, capture_output=True)


def make_certificate(folder: Path, names: str, days: int = 2) -> None:
    """Write `chain.pem` and `key.pem` for names like `DNS:localhost`, signed by `ca.pem`."""
    new = "req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    usage = "-addext keyUsage=keyCertSign"
    openssl(folder, f"{new} -x509 -subj /CN=authority {usage} -keyout ca.key -out ca.pem")
    openssl(folder, f"{new} -subj /CN=arena -keyout key.pem -out request.pem")
    (folder / "extensions").write_text(f"subjectAltName={names}\nauthorityKeyIdentifier=keyid\n")
    signing = f"-CA ca.pem -CAkey ca.key -set_serial 1 -days {days} -extfile extensions"
    openssl(folder, f"x509 -req -in request.pem {signing} -out own.pem")
    chain = "".join((folder / name).read_text() for name in ("own.pem", "ca.pem"))
    (folder / "chain.pem").write_text(chain)
