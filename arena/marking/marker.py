"""What every kind of mark does to give its points."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from arena.execution.queue import JobQueue
from arena.marking.evidence import Award
from arena.packages.source import BotSource


class Marker(ABC):
    """Gathers the evidence for one mark of a rubric. Its methods are called in this order."""

    async def prepare(self, queue: JobQueue) -> None:
        """Raise ArenaError if the mark cannot be given, before any game is played."""
        return

    async def play_team(self, bot: BotSource, queue: JobQueue) -> None:
        """Play what needs one team alone. The bot loads."""
        return

    async def play_all(self, bots: Sequence[BotSource], queue: JobQueue) -> None:
        """Play what needs the whole class. A bot that does not load has its `fault`."""
        return

    @abstractmethod
    def award(self, team: str) -> Award:
        """For a team whose bot loads. Blocks on the disk."""
