"""Who is connected."""

from dataclasses import replace
from time import monotonic

from arena.packages.source import BotSource
from arena.server.sessions.session import ClientSession


class Lobby:
    """The sessions that have been welcomed. People are here too, but not under their name."""

    def __init__(self) -> None:
        self.by_name: dict[str, list[ClientSession]] = {}
        self.left_at: dict[str, float] = {}
        self._by_id: dict[str, ClientSession] = {}

    def enter(self, session: ClientSession, name: str, version: str | None = None) -> None:
        session.bot = replace(session.bot, name=name, version=version)
        self._by_id[session.bot.target] = session
        if not session.bot.is_person:
            self.by_name.setdefault(name, []).append(session)

    def leave(self, session: ClientSession) -> None:
        name = session.bot.name
        if self._by_id.pop(session.bot.target, None) and name in self.by_name:
            self.by_name[name].remove(session)
            if not self.by_name[name]:
                del self.by_name[name]
                self.left_at[name] = monotonic()

    def session_of(self, bot: BotSource) -> ClientSession:
        return self._by_id[bot.target]

    def idle(self, name: str) -> BotSource | None:
        """A connection under this name that is in no game."""
        return next((each.bot for each in self.by_name.get(name, ()) if each.is_idle), None)
