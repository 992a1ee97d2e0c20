"""A real OpenID Connect provider on loopback, and a server that signs people in at it."""

import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.support.tied_course import TiedCourses

CLIENT_SECRET = "a secret: with + and %"


class OidcProvider:
    def __init__(self, issuer_port, origin):
        script = Path(__file__).with_suffix(".mjs")
        self._command = ["node", script, str(issuer_port), CLIENT_SECRET, f"{origin}/sign-in/done"]

    def start(self):
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            self._command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True
        )
        said = []
        for line in self._process.stdout:
            if line.startswith("Ready"):
                return
            said.append(line)
        raise RuntimeError("".join(said))

    def stop(self):
        with self._process:
            self._process.kill()


@contextmanager
def signing_in(folder):
    """Yield a server and its provider. `ai` finds people by address, and `ids` by a claim."""
    with socket.create_server(("127.0.0.1", 0)) as reserved:
        port = reserved.getsockname()[1]
        table = f'[sign-in]\nissuer = "http://localhost:{port}"\nclient-id = "arena"'
        ai = f'roster = "roster.csv"\n{table}'
        ids = f'{ai}\nclaim = "number"\nscopes = ["registry"]'
        server = TiedCourses(folder, "ai", "ids", "plain", ai=ai, ids=ids)
        server.environment["ARENA_OIDC_SECRET"] = CLIENT_SECRET
        with server:
            provider = OidcProvider(port, server.url)
            reserved.close()
            provider.start()
            server.cleanup.callback(provider.stop)
            yield server, provider


def way_back(browser, start, login):
    """Sign in at the provider with an httpx client, and return where that sends it back to."""
    answer = browser.get(start)
    while "/sign-in/done" not in (target := answer.headers.get("location", "")).partition("?")[0]:
        if target:
            answer = browser.get(answer.url.join(target))
        else:
            prompt = re.search('name="prompt" value="([a-z]+)"', answer.text)
            assert prompt, answer.text
            form = {"prompt": prompt[1], "login": login, "password": "any"}
            answer = browser.post(answer.url, data=form)
    return target
