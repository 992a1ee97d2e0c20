"""Everyone who can be given a game: house bots, uploaded bots and connected ones."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena.runner.source import BotSource
from arena.server.accounts import Accounts
from arena.server.lobby import Lobby
from arena.server.uploads import Upload, Uploads


@dataclass(frozen=True)
class Roster:
    accounts: Accounts
    lobby: Lobby
    uploads: Uploads
    house: Mapping[tuple[str, str], BotSource]
    """By game and name."""
    has_sandbox: bool

    def upload(self, name: str) -> Upload | None:
        """An entrant's latest upload, if it may be run."""
        return self.uploads.latest.get(name) if self.may_run(name) else None

    def may_run(self, name: str) -> bool:
        account = self.accounts.find(name)
        return self.has_sandbox and account is not None and not account.banned

    def uploads_on_the_ladder(self) -> list[Upload]:
        """An upload steps aside once its owner queues with another version."""
        return [
            upload
            for name, upload in self.uploads.latest.items()
            if self.may_run(name)
            and (account := self.accounts.find(name))
            and account.version == upload.version
        ]

    def presence(self, name: str) -> str:
        if name in self.lobby.by_name:
            return "connected"
        return "uploaded" if self.upload(name) else "away"
