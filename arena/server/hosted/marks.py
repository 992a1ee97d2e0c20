"""What staff may do about a competition's marks."""

from arena.marking.entering import Adjusted, AdjustmentRequest, enter
from arena.server.parts import CompetitionParts
from arena.server.sources.marking import MarkingEstimate, MarkingProgress

__all__ = ["HostedMarks", "MarkingEstimate", "MarkingProgress"]


class HostedMarks:
    """A competition's marks, for one member of staff."""

    def __init__(self, parts: CompetitionParts, author: str) -> None:
        """`author` is the person's id, or words for whoever has the secret."""
        self._parts = parts
        self._author = author

    @property
    def progress(self) -> MarkingProgress | None:
        return self._parts.markings.progress

    async def estimate(self, milestone: str | None) -> MarkingEstimate:
        return await self._parts.markings.estimate(milestone)

    async def start(self, milestone: str | None) -> MarkingProgress:
        return await self._parts.markings.start(milestone, self._author)

    async def stop(self) -> MarkingProgress:
        return await self._parts.markings.stop()

    async def adjust(self, request: AdjustmentRequest) -> Adjusted:
        resources = self._parts.resources
        entry = self._parts.competition, request, self._author, resources.clock.timestamp()
        return await resources.workers.uploads.call(enter, *entry)
