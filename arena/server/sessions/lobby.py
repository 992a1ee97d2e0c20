"""Who is connected."""

from collections.abc import Iterator
from dataclasses import replace

from arena.packages.source import BotSource
from arena.server.sessions.session import ClientSession, GameRequest


class Lobby:
    """The sessions that have been welcomed. People are here too, but not under their name."""

    def __init__(self) -> None:
        self.by_name: dict[str, list[ClientSession]] = {}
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

    def on_the_ladder(self) -> Iterator[tuple[ClientSession, GameRequest]]:
        """Yield the connections that have asked for a ladder game, with their requests."""
        for session in self._by_id.values():
            if session.request and session.request.is_for_the_ladder:
                yield session, session.request

    def is_free(self, bot: BotSource) -> bool:
        """Return whether a connection is still here, and in no game."""
        return bot.target in self._by_id and self.session_of(bot).is_idle

    def session_of(self, bot: BotSource) -> ClientSession:
        return self._by_id[bot.target]
