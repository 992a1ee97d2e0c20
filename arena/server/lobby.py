"""Who is connected."""

from time import monotonic

from arena.server.sessions import ClientSession


class Lobby:
    def __init__(self) -> None:
        self.by_name: dict[str, list[ClientSession]] = {}
        self.left_at: dict[str, float] = {}

    def enter(self, session: ClientSession, name: str) -> None:
        self.by_name.setdefault(name, []).append(session)

    def leave(self, session: ClientSession) -> None:
        name = session.name or ""
        if session in self.by_name.get(name, ()):
            self.by_name[name].remove(session)
            if not self.by_name[name]:
                del self.by_name[name]
                self.left_at[name] = monotonic()

    def idle(self, name: str) -> ClientSession | None:
        return next((each for each in self.by_name.get(name, ()) if each.is_idle), None)
