"""Reading the milestones of a competition's file, each with its rubric and its final."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, tzinfo
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from arena.common.dates import parse_moment
from arena.common.errors import ArenaError
from arena.common.seeds import derive_seed
from arena.common.settings import Settings, Table, Text, between, number_as_text
from arena.common.text import quote
from arena.competition.milestones import MAIN, LateRule, Milestone
from arena.competition.rubric import Mark, OpponentMark, read_mark
from arena.games.base import Game
from arena.tournament import formats
from arena.tournament.options import FormatOptions, choose_seed

MAX_MARKS = 100
MAX_MILESTONES = 100
MAX_WEIGHT = 1_000_000
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_OF_EACH = {"marks": "[[milestones.marks]]", "deadline": "", "opens": "", "late": ""}


def _fit_for_an_address(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ArenaError(
            f"name {quote(name)} cannot be part of an address. Use up to 64 of the "
            "letters A to Z, digits and _ . -, like ai-2027, and put other text in title."
        )
    return name


def _moment_as_text(moment: Any) -> str:
    if not isinstance(moment, str | date | time):
        raise ValueError("a date and time")
    return str(moment)


Name = Annotated[str, BeforeValidator(number_as_text), AfterValidator(_fit_for_an_address)]
_Moment = Annotated[str | None, BeforeValidator(_moment_as_text)]


class MilestoneKeys(Settings):
    """The keys of a milestone that a file with no `[[milestones]]` has at its top."""

    opens: _Moment = None
    deadline: _Moment = None
    late: Any = None
    seed: int | None = None
    final: Any = None
    marks: Any = None


class _MilestoneTable(MilestoneKeys):
    """The keys of one `[[milestones]]` table, as they are typed."""

    name: Annotated[Name, Field(examples=['"m1"'])]
    title: Text = None
    deadline: Annotated[_Moment, Field(examples=["2027-03-01T17:00:00"])]
    weight: Annotated[float, between(0, MAX_WEIGHT)] = 1


@dataclass(frozen=True)
class MilestoneReader:
    """Reads milestones, given what the top of their file says."""

    game: Game
    boards: tuple[dict[str, Any], ...]
    zone: tzinfo | None
    opening: int | None
    hints: Mapping[str, str]
    """Where the keys belong that have slipped into a table."""

    def read(self, top: Table, keys: MilestoneKeys) -> tuple[Milestone, ...]:
        """Return the file's milestones, by their deadlines."""
        shared = FormatOptions(opening=self.opening, seed=keys.seed)
        self._check_format(top, shared)
        if "milestones" not in top.values:
            return (self._milestone(top, keys, self._final(top, shared), seed=keys.seed),)
        for key, place in _OF_EACH.items():
            if key in top.values:
                where = f"Write {place}" if place else "Move it"
                raise ArenaError(
                    f"{top.place} has [[milestones]], so {key} belongs to one of them. "
                    f"{where} below that milestone's name."
                )
        tables = top.tables("milestones")
        if not 1 <= len(tables) <= MAX_MILESTONES:
            raise ArenaError(f"{top.place} must list 1 to {MAX_MILESTONES} milestones, or none.")
        final = self._final(top, FormatOptions(opening=self.opening))
        listed = [self._listed(table, final, keys.seed) for table in tables]
        _check_together(tables, listed)
        return tuple(sorted(listed, key=lambda each: each.deadline or datetime.max))

    def _listed(self, table: Table, final: FormatOptions, top_seed: int | None) -> Milestone:
        keys = table.read(_MilestoneTable, self.hints)
        name = MAIN if keys.name.lower() == MAIN else keys.name
        with table.naming("seed"):
            choose_seed(keys.seed, self.game.name)
        seed = _own_seed(top_seed, name) if keys.seed is None else keys.seed
        final_seed = seed if final.seed is None else _own_seed(final.seed, name)
        final = self._final(table, final.model_copy(update={"seed": final_seed}))
        title = " ".join((keys.title or "").split()) or None
        own = {"name": name, "title": title, "weight": keys.weight, "seed": seed}
        return self._milestone(table, keys, final, **own)

    def _milestone(
        self, table: Table, keys: MilestoneKeys, final: FormatOptions, **more: Any
    ) -> Milestone:
        opens, deadline = (
            None if typed is None else parse_moment(typed, f"{table.place}: {key}", self.zone)
            for key, typed in (("opens", keys.opens), ("deadline", keys.deadline))
        )
        if opens and deadline and opens >= deadline:
            raise ArenaError(f"{table.place}: opens must be before the deadline.")
        late = _late_rule(table, keys.late)
        if late and not deadline:
            raise ArenaError(f"{table.place}: late needs a deadline. Add one.")
        marks = self._marks(table)
        return Milestone(
            opens=opens, deadline=deadline, late=late, marks=marks, final=final, **more
        )

    def _final(self, table: Table, shared: FormatOptions) -> FormatOptions:
        if not (tables := table.tables("final")):
            return shared
        if len(tables) > 1:
            raise ArenaError(f"{table.place} has more than one [[final]]. Keep one, as [final].")
        own = tables[0].read(FormatOptions, self.hints)
        own = own.model_copy(update={"format": own.format and own.format.strip().lower()})
        if own.format not in (None, shared.format):
            shared = shared.model_copy(update={"rounds": None})
        final = shared.model_copy(update=own.model_dump(exclude_none=True))
        self._check_format(tables[0], final)
        return final

    def _marks(self, milestone: Table) -> tuple[Mark, ...]:
        tables = milestone.tables("marks")
        if len(tables) > MAX_MARKS:
            raise ArenaError(f"{tables[MAX_MARKS].place}: a rubric has {MAX_MARKS} marks at most.")
        marks: dict[str, Mark] = {}
        for table in tables:
            mark = read_mark(table, self.game, dict(self.hints))
            if isinstance(mark, OpponentMark):
                if "opening" not in mark.model_fields_set:
                    mark = mark.model_copy(update={"opening": self.opening or 0})
                self._check_opening(table, mark.opening)
            if marks.setdefault(mark.title.casefold(), mark) is not mark:
                said = f"title {quote(mark.title)} is that of another mark."
                raise ArenaError(f"{table.place}: {said}")
        return tuple(marks.values())

    def _check_format(self, table: Table, form: FormatOptions) -> None:
        with table.naming("seed"):
            choose_seed(form.seed, self.game.name)
        with table.naming("format", "games", "rounds"):
            formats.check(form.rules(self.game.name), ["one", "another"])
        self._check_opening(table, form.opening or 0)

    def _check_opening(self, table: Table, length: int) -> None:
        with table.naming("opening"):
            if length < 0:
                raise ArenaError("opening must be 0 or more.")
            for board in self.boards:
                self.game.opening(board, 0, length)


def _own_seed(shared: int | None, milestone: str) -> int | None:
    """Return a milestone's share of a seed, so that one's feedback shows no games of the next."""
    return shared if shared is None or milestone == MAIN else derive_seed(shared, milestone)


def _late_rule(table: Table, typed: Any) -> LateRule | None:
    if typed is None:
        return None
    if not isinstance(typed, dict):
        raise ArenaError(f"{table.place}: write late = {{ days = 3, percent-per-day = 10 }}.")
    return table.tables("late")[0].read(LateRule)


def _check_together(tables: list[Table], milestones: list[Milestone]) -> None:
    names: set[str] = set()
    is_weighted = any("weight" in table.values for table in tables)
    for table, milestone in zip(tables, milestones, strict=True):
        if milestone.name.lower() in names:
            raise ArenaError(f"{table.place}: name {quote(milestone.name)} is that of another.")
        names.add(milestone.name.lower())
        if is_weighted and "weight" not in table.values:
            raise ArenaError(f"{table.place} has no weight, though others have. Give it one, or 0.")
