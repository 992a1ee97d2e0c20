"""A marking as the store keeps it: numbered, with all that it rests on, and never changed."""

from functools import lru_cache
from typing import Any

import orjson
from pydantic import BaseModel, Field

from arena.competition.people.roster import Identifier, Member
from arena.protocol.refusal import not_found
from arena.storage.store import Store
from arena.tournament.stored import ForfeitKind


class MarkedPerson(BaseModel, frozen=True):
    """A member of a team, as at the milestone."""

    key: str | None = None
    """The person's id in the store, if a server knows them."""
    name: str = ""
    id: str = ""
    email: str = ""
    ids: list[tuple[str, str]] = []
    """Every identifier that the roster gave, as its kind and its value."""

    @property
    def label(self) -> str:
        return self.name or self.email or self.id

    def as_member(self) -> Member:
        return Member(self.name, self.id, self.email, tuple(map(Identifier._make, self.ids)))

    @property
    def identity(self) -> str:
        """What finds the same person in another marking."""
        return next(iter(self.known_as), "")

    @property
    def known_as(self) -> list[str]:
        """What tells this person from others, the surest first."""
        return list(filter(None, [self.key, self.id, self.email])) or [self.name] * bool(self.name)


class MarkedAward(BaseModel, frozen=True):
    """What a team got for one played mark, and the games that this rests on."""

    points: float = 0
    reason: str = "No bot played."
    luck: str | None = None
    """How luck could have tipped it. Only staff are told."""
    tournaments: list[int] = []
    games: list[int] = []
    losses: list[int] = []
    """Those of the games that it played to the end and lost."""


class MarkedTeam(BaseModel, frozen=True):
    """A team, what it handed in and what that earned. A hand-in that matches nobody is one too."""

    name: str
    key: str | None = None
    """The team's id in the store, if a server knows it."""
    former_names: list[str] = []
    """It may have played a public final under one of these."""
    members: list[MarkedPerson] = []
    version: str | None = None
    source: str = ""
    unmatched: bool = False
    """Whether it is a hand-in that matches nobody in the roster."""
    held: bool = False
    """Whether it earns nothing, for having a withheld bot's code."""
    copies: list[dict[str, Any]] = []
    penalty: float = 0
    """The percentage of its played points that it loses for being late."""
    lateness: str = ""
    """The reason for that."""
    feedback_before: int = 0
    """How often feedback had been given when its version was first marked. That picks its games."""
    awards: dict[str, MarkedAward] = {}
    """By the title of each mark that is played."""
    problems: list[str] = []
    """What the team may be told."""
    load_failure: str | None = None
    """The cause in one line, then any traceback."""
    forfeits: list[ForfeitKind] = []
    problem: str | None = None
    """All that staff should know of, in one line. It may name other teams."""

    @property
    def known_as(self) -> list[str]:
        return list(filter(None, [self.key, self.name]))

    def seat_in(self, first: str) -> int:
        """Return its seat in one of its games, given the name in the first seat."""
        return int(first not in (self.name, *self.former_names))

    @property
    def luck(self) -> dict[str, str]:
        return {title: award.luck for title, award in self.awards.items() if award.luck}


class Basis(BaseModel, frozen=True):
    """What marks rest on. A marking is out of date once this has changed."""

    rubric: list[dict[str, Any]]
    """Each mark's `title`, `points`, `kind` and other keys. Release 2 stored only the first two."""
    conditions: dict[str, Any]
    """The other settings that decide the games, by what staff call them."""
    teams: list[MarkedTeam]

    @property
    def points(self) -> dict[str, float]:
        """What each mark is worth, by its title."""
        return {mark["title"]: mark["points"] for mark in self.rubric}

    @property
    def manual(self) -> list[str]:
        """The titles of the marks that staff enter."""
        return [mark["title"] for mark in self.rubric if mark.get("kind") == "manual"]


class Marking(Basis, frozen=True):
    """The played marks of one milestone, at one time."""

    competition: str
    milestone: str
    number: int = 0
    """From 1 within the competition, across its milestones."""
    marked_at: str = ""
    marked_by: str = ""
    """A person's id, or words such as `arena grade`."""
    is_trial: bool = False
    """Whether it only tries something out. Then it never becomes the milestone's marks."""
    of_uploads: bool = True
    """Whether it marked a server's entries, and not files."""
    file: str | None = None
    """Where its rubric was read from."""
    seed: int | str | None = Field(None, repr=False)
    """It may be secret, so nothing shows it."""

    @property
    def unmatched(self) -> list[MarkedTeam]:
        return [team for team in self.teams if team.unmatched]

    @property
    def tournaments(self) -> set[int]:
        return {n for team in self.teams for each in team.awards.values() for n in each.tournaments}


def find_marking(
    store: Store, competition: str, number: int | None = None, milestone: str | None = None
) -> Marking | None:
    """Return a marking by its number, or else the latest that is no trial, of any milestone or one.

    Raises Refusal for a number that no such marking has.
    """
    row = store.markings.find(competition, number, milestone)
    if number is not None and not row:
        raise not_found(f"There is no marking {number}{f' of {milestone}' if milestone else ''}.")
    return _read(row) if row else None


def marking_before(store: Store, marking: Marking) -> Marking | None:
    """Return the one that was its milestone's marks when a marking was made."""
    row = store.markings.find(marking.competition, None, marking.milestone, before=marking.number)
    return _read(row) if row else None


def add_marking(store: Store, marking: Marking) -> Marking:
    """Store a marking and return it with its number; or the last, if that says the same."""
    content = marking.model_dump_json(exclude={*_COLUMNS, "number"})
    columns = marking.model_dump(include=set(_COLUMNS))
    number = store.markings.add(columns, content, marking.tournaments)
    return _read(store.markings.find(marking.competition, number))


_COLUMNS = ("competition", "milestone", "marked_at", "marked_by", "is_trial")


def _read(row: Any) -> Marking:
    return _parsed(row.content, **{name: getattr(row, name) for name in (*_COLUMNS, "number")})


@lru_cache(maxsize=4)  # by content, since an erasure rewrites markings
def _parsed(content: str, **columns: object) -> Marking:
    return Marking.model_validate(orjson.loads(content) | columns)
