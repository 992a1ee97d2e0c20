"""The manual's own nginx configuration, before a test's server."""

import re
import socket
import subprocess
from contextlib import contextmanager, suppress

from tests.support.command import ROOT
from tests.support.needs import nginx_path
from tests.support.waiting import wait_until

MANUAL = (ROOT / "docs/organisers/how-to/operating.md").read_text(encoding="utf-8")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def from_the_manual(language, replacements):
    [text] = re.findall(f"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)
    for old, new in replacements.items():
        assert old in text
        text = text.replace(old, new)
    return text


@contextmanager
def nginx(folder, port, behind):
    """With only the addresses and the files changed."""
    ours = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "arena.example.org": "localhost",
        "127.0.0.1:8000": f"127.0.0.1:{behind}",
        "/etc/ssl/arena.pem": "chain.pem",
        "/etc/ssl/arena.key": "key.pem",
    }
    folders = "".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {folders}\n{from_the_manual('nginx', ours)} }}"
    )

    def is_listening():
        assert process.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    command = [nginx_path(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            wait_until(is_listening)
            yield
        finally:
            process.kill()
