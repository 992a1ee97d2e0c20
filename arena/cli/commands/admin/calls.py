"""Which server an `arena admin` command calls, and how it reports the answer."""

import os
from dataclasses import replace
from typing import Annotated, Any
from urllib.parse import quote

from arena.cli.options import argument, db_option, option
from arena.cli.terminal import DEFAULT_STORE, out, print_json, warn
from arena.client.remote import Remote, checked_competition
from arena.common import user_config
from arena.common.errors import ArenaError
from arena.common.locations import StoreLocation
from arena.common.settings import Settings

Name = Annotated[str, argument("NAME", "The entrant.")]
MilestoneName = Annotated[str | None, option("M", "Which milestone, once several have opened.")]


class Server(Settings):
    """A server and one of its competitions."""

    db: Annotated[StoreLocation | None, db_option("The store of a server on this machine")] = None
    url: Annotated[
        str | None,
        option("URL", f"A server elsewhere, with its secret in {user_config.SECRET_VARIABLE}."),
    ] = None
    competition: Annotated[
        str | None,
        option("NAME", "Which of the server's competitions. A change needs it, if several."),
    ] = None

    def keys(self) -> user_config.ServerKeys:
        store = self.db or DEFAULT_STORE
        if keys := user_config.read_keys(store):
            return keys
        raise ArenaError(
            f"You have not served {store}. Name the server's store with --db, "
            f"or give --url and set {user_config.SECRET_VARIABLE}."
        )

    @property
    def remote(self) -> Remote:
        remote = Remote.parse(self.url or self.keys().url)
        if self.competition is None:
            return remote
        if remote.competition not in (None, self.competition):
            raise ArenaError("--url and --competition name different competitions. Give one.")
        return replace(remote, competition=checked_competition(self.competition))

    @property
    def secret(self) -> str:
        secret = os.environ.get(user_config.SECRET_VARIABLE, "").strip()
        if not (secret.isascii() and secret.isprintable()):
            raise ArenaError(
                f"{user_config.SECRET_VARIABLE} holds no server's secret. Copy it again."
            )
        # The secret of one server is never sent to another.
        if not secret and self.remote.key != Remote.parse(self.keys().url).key:
            raise ArenaError(
                f"Set {user_config.SECRET_VARIABLE} to the secret of {self.remote.url}."
            )
        return secret or self.keys().secret

    def call(self, path: str, body: Any = None, *, is_change: bool = True) -> Any:
        """Ask a staff's route. One with a body is taken to change something."""
        if body is not None and is_change and self.remote.competition is None:
            self._refuse_if_several()
        return self.remote.call(f"/api/admin/{path}", body, self.secret)

    def act_on(self, name: str, action: str, /, **body: object) -> Any:
        return self.call(f"entrants/{quote(name, safe='', errors='replace')}/{action}", body)

    def _refuse_if_several(self) -> None:
        names = [each["name"] for each in self.remote.call("/api/server").get("competitions", ())]
        if len(names) > 1:
            raise ArenaError(f"This server hosts {', '.join(names)}. Say which with --competition.")


def of_milestone(name: str | None) -> str:
    """Return the query that names a milestone, if one is given."""
    return "" if name is None else f"?milestone={quote(name, safe='', errors='replace')}"


def report_done(done: Any, as_json: bool) -> None:
    """Report an answer that says itself what was done."""
    report(done, done["message"], as_json)


def report(document: Any, sentence: str, as_json: bool) -> None:
    for note in document.get("notes", ()):
        warn(note)
    if as_json:
        print_json(document)
    else:
        out.say(sentence, soft_wrap=True)
