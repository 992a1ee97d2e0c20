"""A name's tokens for one server, in the user's config folder."""

from arena.client.remote import Remote
from arena.common import user_config
from arena.common.errors import ArenaError
from arena.common.files import read_text

_KEPT = 8
_MAX_FILE_BYTES = 2**20


class Tokens:
    """The file of a name's tokens for one address: one a line, the newest first.

    There can be several, because an address may serve several stores in turn.
    """

    def __init__(self, remote: Remote, name: str) -> None:
        self.path = user_config.folder() / "tokens" / remote.key / f"{name.lower()}.txt"

    def read(self) -> list[str]:
        try:
            return read_text(self.path, _MAX_FILE_BYTES).split()[:_KEPT]
        except ArenaError:
            return []

    def check_writable(self) -> None:
        """Raise ArenaError if a token could not be kept, which would lock a new name for good."""
        if not self.read():
            user_config.write_private(self.path, "")
            self.path.unlink(missing_ok=True)

    def keep(self, token: str) -> None:
        known = self.read()
        if known[:1] != [token]:
            tokens = [token, *(each for each in known if each != token)][:_KEPT]
            user_config.write_private(self.path, "".join(f"{each}\n" for each in tokens))


def remembered_names(remote: Remote) -> list[str]:
    """The names that have tokens for this address."""
    return sorted(file.stem for file in Tokens(remote, "any").path.parent.glob("*.txt"))
