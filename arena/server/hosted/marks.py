"""What staff may do about a competition's marks, and what a student may do about their own."""

from collections.abc import Callable
from typing import TypeVar

from arena.marking.entering import Adjusted, AdjustmentRequest, enter
from arena.marking.regrades import AnswerRequest, RegradeJson, RegradeRequest, answer, ask
from arena.marking.release import MarksReader, Released, ReleaseRequest, release
from arena.server.parts import CompetitionParts
from arena.server.sources.marking import MarkingEstimate, MarkingProgress

__all__ = ["HostedMarks", "MarkingEstimate", "MarkingProgress", "StudentMarks"]

Done = TypeVar("Done", Adjusted, Released, RegradeJson)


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
        return self._announce(await _change(self._parts, enter, request, self._author))

    async def release(self, request: ReleaseRequest) -> Released:
        done = await _change(self._parts, release, request, self._author)
        return done if request.dry_run else self._announce(done)

    async def answer(self, regrade: int, request: AnswerRequest) -> RegradeJson:
        return self._announce(await _change(self._parts, answer, regrade, request, self._author))

    def _announce(self, done: Done) -> Done:
        for listener in self._parts.markings.listeners:
            listener(done.milestone)
        return done


class StudentMarks:
    """The released marks of a person, or of whoever has a team's shared token."""

    def __init__(self, parts: CompetitionParts, student: MarksReader) -> None:
        self.student = student
        self._parts = parts

    async def ask(self, request: RegradeRequest) -> RegradeJson:
        return await _change(self._parts, ask, self.student, request)


async def _change(parts: CompetitionParts, change: Callable[..., Done], *arguments: object) -> Done:
    """Call `change` in a worker with the store, the competition, the arguments and the time."""
    async with parts.markings.changing:
        now = parts.resources.clock.timestamp()
        return await parts.resources.workers.uploads.call(
            change, parts.competition, *arguments, now
        )
