"""What differs between two markings and why, and what has changed since one was made."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from arena.common.spreadsheets import number_text
from arena.common.text import quote
from arena.marking.record import Basis, MarkedTeam, Marking


@dataclass(frozen=True)
class MarkingChange:
    """One way in which a marking differs from another, or from today, in a sentence."""

    team: str | None
    """None for one that concerns everybody."""
    text: str

    def __str__(self) -> str:
        return f"{self.team}: {self.text}" if self.team else self.text


def changes_between(old: Marking, new: Marking) -> list[MarkingChange]:
    """Return what differs in a new marking: first for everybody, then for each team."""
    changes = _for_everybody(old, new)
    if old.seed is not None and old.seed != new.seed:
        changes = list(dict.fromkeys([*changes, MarkingChange(None, "The seed changed.")]))
    for before, now in _paired(old, new):
        causes = list(_causes(before, now))
        moved = list(_moved(before, now, is_explained=bool(causes))) if before and now else []
        if causes or moved:
            changes.append(MarkingChange(_name(before, now), " ".join([*causes, *moved])))
    return changes


def changes_since(marking: Marking, now: Basis) -> list[MarkingChange]:
    """Return why a marking is out of date, given what one would rest on now."""
    own = ((_name(*pair), " ".join(_causes(*pair))) for pair in _paired(marking, now))
    return _for_everybody(marking, now) + [MarkingChange(team, text) for team, text in own if text]


def _for_everybody(old: Basis, new: Basis) -> list[MarkingChange]:
    before, now = ({mark["title"]: mark for mark in each.rubric} for each in (old, new))
    said = [f"The mark {quote(title)} is gone." for title in before if title not in now]
    for title, mark in now.items():
        if title not in before:
            said.append(f"The mark {quote(title)} is new.")
        else:
            differing = _differing(before[title], mark)
            said += (f"In the mark {quote(title)}, {key} {how}." for key, how in differing)
    said += (f"{what} {how}." for what, how in _differing(old.conditions, new.conditions))
    return [MarkingChange(None, text) for text in said]


def _differing(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield the keys that both have with different values, and how they differ."""
    for key in new:
        if key in old and old[key] != new[key]:
            values = old[key], new[key]
            is_long = any(isinstance(each, dict) for each in values)
            yield key, "changed" if is_long else "changed from {} to {}".format(*map(_text, values))


def _text(value: Any) -> str:
    if isinstance(value, float):
        return number_text(value)
    return "none" if value is None else value if isinstance(value, str) else json.dumps(value)


def _paired(old: Basis, new: Basis) -> Iterator[tuple[MarkedTeam | None, MarkedTeam | None]]:
    """Yield each team as it was and as it is, also if it has been renamed."""
    left = {team.name: team for team in old.teams}
    names = {team.key: team.name for team in old.teams if team.key}
    for team in new.teams:
        yield left.pop(names.get(team.key or "", team.name), None), team
    yield from ((team, None) for team in left.values())


def _name(before: MarkedTeam | None, now: MarkedTeam | None) -> str:
    return next(team.name for team in (now, before) if team)


def _causes(before: MarkedTeam | None, now: MarkedTeam | None) -> Iterator[str]:
    if not (before and now):
        yield "It is new." if now else "It is no longer in the class."
        return
    if before.name != now.name:
        yield f"It was called {before.name}."
    if before.version != now.version:
        yield f"Its entry changed from {before.version or 'none'} to {now.version or 'none'}."
    if before.held != now.held:
        yield "It is held for a withheld bot's code." if now.held else "It is no longer held."
    if before.penalty != now.penalty:
        yield f"Its late penalty changed from {before.penalty:g}% to {now.penalty:g}%."
    was = {person.identity: person for person in before.members}
    for person in now.members:
        if not (earlier := was.pop(person.identity, None)):
            yield f"{person.label} has joined it."
        elif (earlier.name, earlier.id, earlier.email) != (person.name, person.id, person.email):
            yield f"The name, id or address of {person.label} changed."
    yield from (f"{person.label} has left it." for person in was.values())


def _moved(before: MarkedTeam, now: MarkedTeam, is_explained: bool) -> Iterator[str]:
    if bool(before.load_failure) != bool(now.load_failure):
        is_explained = True
        yield "Its bot does not load." if now.load_failure else "Its bot loads now."
    for title, award in now.awards.items():
        if (old := before.awards.get(title)) and old.points != award.points:
            is_anew = not is_explained and old.tournaments != award.tournaments
            points = f"from {number_text(old.points)} to {number_text(award.points)}"
            yield f"{title} went {points}{', on other games' if is_anew else ''}."
