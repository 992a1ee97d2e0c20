"""Dates, time zones and calendar days, as people type and read them.

A zone of None is this machine's.
"""

import re
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import available_timezones

from arena.common.errors import ArenaError, warn
from arena.common.text import nearest, quote
from arena.common.units import amount_of

MAX_DAYS = 3650
_YEARS = range(1971, 9000)
_DAYS_PER_UNIT = dict.fromkeys(("d", "day", "days"), 1) | dict.fromkeys(("w", "week", "weeks"), 7)
_SECONDS_PER_UNIT = {
    **dict.fromkeys(("m", "min", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hour", "hours"), 3600),
    **{unit: days * 86_400 for unit, days in _DAYS_PER_UNIT.items()},
}
_BEFORE_OFFSET = re.compile(r" (?=[Z+-])")
_IN_A_SENTENCE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:Z|[+-]\d\d:\d\d)", re.ASCII)


class Span(NamedTuple):
    """A length of time. Its days are the calendar's, so one may have 23 or 25 hours."""

    days: int = 0
    seconds: int = 0

    def after(self, start: datetime, zone: tzinfo | None) -> datetime:
        if self.days:
            start = _placed(_on_the_wall(start, zone) + timedelta(days=self.days), zone)
        return _fixed(start.astimezone(UTC) + timedelta(seconds=self.seconds), zone)


def parse_zone(text: str, option: str) -> str:
    """Return a time zone's own name, from that in any letter case."""
    known = {name.lower(): name for name in available_timezones() - {"localtime"}}
    typed = "_".join(text.lower().split())
    if typed in known:
        return known[typed]
    in_city = (name for key, name in sorted(known.items()) if key.endswith(f"/{typed}"))
    meant = next(in_city, None) or nearest(text, sorted(known.values()))
    hint = f"Did you mean {meant}?" if meant else "Name a region and a city, like Europe/Berlin."
    raise ArenaError(f"{option} {quote(text)} is not a time zone. {hint}")


def parse_moment(text: str, option: str, zone: tzinfo | None = None) -> datetime:
    """Return a date and time with its offset. One that is typed without is in `zone`."""
    typed = _BEFORE_OFFSET.sub("", text.strip().upper().replace("UTC", "Z"))
    try:
        moment = datetime.fromisoformat(typed).replace(microsecond=0)
    except ValueError:
        moment = None
    if moment is None or moment.year not in _YEARS:
        raise ArenaError(
            f"{option} {quote(text)} is not a date and time. "
            "Write the year first, like 2027-03-01T17:00:00+01:00."
        )
    if len(typed) <= len(date.min.isoformat()):
        last = _placed(moment.replace(hour=23, minute=59, second=59), zone).isoformat()
        raise ArenaError(f"{option} {quote(text)} has no time of day. Add one, like {last}.")
    if moment.tzinfo:
        return moment
    placed = _placed(moment, zone)
    if placed != _placed(moment.replace(fold=1), zone):
        raise ArenaError(
            f"{option} {quote(text)} is in the hour in which the clocks change. "
            f"Add its offset, like {placed.isoformat()}."
        )
    if zone is None:
        warn(f"{option} has no offset, so it is this machine's local time: {placed.isoformat()}.")
    return placed


def parse_moment_or_span(text: str, option: str, zone: tzinfo | None = None) -> datetime | Span:
    """As `parse_moment`, or a span of time like `48h`, `+2 days` or `0`."""
    typed = text.strip().removeprefix("+")
    seconds = 0 if typed == "0" else amount_of(typed, _SECONDS_PER_UNIT)
    if seconds is not None and seconds <= MAX_DAYS * 86_400:
        is_in_days = amount_of(typed, _DAYS_PER_UNIT) is not None
        return Span(*divmod(seconds, 86_400)) if is_in_days else Span(seconds=seconds)
    try:
        return parse_moment(text, option, zone)
    except ArenaError as error:
        raise ArenaError(f"{error} Or give a span, like 48h or 2d.") from None


def format_moment(moment: datetime, zone: tzinfo | None = None) -> str:
    """Return a time for people to read, like `2027-03-01 17:00:00 CET`."""
    return moment.astimezone(zone).strftime("%Y-%m-%d %H:%M:%S %Z")


def with_local_times(text: str) -> str:
    """Restate the ISO 8601 times in a server's sentence in this machine's zone."""

    def restate(found: re.Match[str]) -> str:
        try:
            return format_moment(datetime.fromisoformat(found[0]))
        except (ValueError, OverflowError, OSError):
            return found[0]

    return _IN_A_SENTENCE.sub(restate, text)


def _on_the_wall(moment: datetime, zone: tzinfo | None) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None, fold=0)


def _placed(on_the_wall: datetime, zone: tzinfo | None) -> datetime:
    return _fixed(datetime.fromtimestamp(on_the_wall.replace(tzinfo=zone).timestamp(), UTC), zone)


def _fixed(moment: datetime, zone: tzinfo | None) -> datetime:
    # With an offset and no zone: Python compares two times of one zone by their wall clocks.
    return datetime.fromisoformat(moment.astimezone(zone).isoformat())
