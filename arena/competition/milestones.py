"""A milestone: when a course takes uploads for it, what a late one costs, and its rubric."""

from datetime import datetime, tzinfo
from typing import Annotated, NamedTuple

from pydantic import Field, field_validator

from arena.common.dates import Span
from arena.common.settings import Settings, between
from arena.common.text import count
from arena.competition.rubric import Mark
from arena.tournament.options import FormatOptions

MAIN = "main"
"""The name of the one milestone of a competition that lists none."""
MAX_LATE_DAYS = 365


class Lateness(NamedTuple):
    """How late an upload is, and what that costs."""

    days: int = 0
    """A day that has begun counts whole."""
    penalty: float = 0
    """A percentage of the points that it earns."""

    def describe(self) -> str:
        return f"{count(self.days, 'day')} late, which costs {self.penalty:g}% of its points"


class LateRule(Settings):
    """For how long after the deadline uploads are still taken, and at what cost."""

    days: Annotated[int, between(1, MAX_LATE_DAYS), Field(examples=["3"])]
    percent_per_day: Annotated[float, Field(examples=["10"])]

    @field_validator("percent_per_day")
    @classmethod
    def _a_percentage(cls, percent: float) -> float:
        # 0.1 is far more likely meant as a tenth than as a thousandth.
        if not (percent == 0 or 1 <= percent <= 100):
            raise ValueError("0, or a percentage from 1 to 100")
        return percent

    def describe(self) -> str:
        cost = f"for {self.percent_per_day:g}% of the points a day"
        return f"Up to {count(self.days, 'day')} late, {cost if self.percent_per_day else 'free'}"


class Milestone(Settings):
    """One piece of a course's work, as its file has it. `Deadlines` has the times that hold."""

    name: str = MAIN
    title: str | None = None
    opens: datetime | None = None
    deadline: datetime | None = None
    weight: float = 1
    late: LateRule | None = None
    marks: tuple[Mark, ...] = ()
    final: FormatOptions = Field(default_factory=FormatOptions)
    seed: int | None = None
    """Of the games that are played for marks. Without it, the store keeps a secret one."""

    @property
    def label(self) -> str:
        return self.title or self.name

    def secret_name(self, name: str) -> str:
        """Return the name under which the store keeps one of this milestone's secrets."""
        return name if self.name == MAIN else f"{name}:{self.name}"

    def closes(self, deadline: datetime | None, zone: tzinfo | None) -> datetime | None:
        """Return when the late window after a deadline ends, or without one the deadline."""
        return Span(self.late.days).after(deadline, zone) if deadline and self.late else deadline

    def lateness(
        self, received: datetime, deadline: datetime | None, zone: tzinfo | None
    ) -> Lateness | None:
        """Return how late an upload is for a deadline, or None if it is too late to count."""
        if deadline is None or received <= deadline:
            return Lateness()
        if self.late is None:
            return None
        # The clocks' change moves a day's end by less than a day.
        for days in range(max(1, (received - deadline).days - 1), self.late.days + 1):
            if received <= Span(days).after(deadline, zone):
                return Lateness(days, min(100, round(days * self.late.percent_per_day, 6)))
        return None
