"""Who is connected."""

from time import monotonic

from arena.hosting.visitor import Visitor


class Lobby:
    def __init__(self) -> None:
        self.by_name: dict[str, list[Visitor]] = {}
        self.left_at: dict[str, float] = {}

    def enter(self, visitor: Visitor, name: str) -> None:
        self.by_name.setdefault(name, []).append(visitor)

    def leave(self, visitor: Visitor) -> None:
        name = visitor.name or ""
        if visitor in self.by_name.get(name, ()):
            self.by_name[name].remove(visitor)
            if not self.by_name[name]:
                del self.by_name[name]
                self.left_at[name] = monotonic()

    def idle(self, name: str) -> Visitor | None:
        return next((each for each in self.by_name.get(name, ()) if each.is_idle), None)
