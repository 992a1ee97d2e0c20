"""Entering a manual mark or an adjustment for a team or a person."""

from pydantic import BaseModel, Field

from arena.common.errors import ArenaError
from arena.common.spreadsheets import number_text
from arena.common.text import quote, suggestion
from arena.competition.milestones import Milestone
from arena.competition.people.directory import Directory
from arena.competition.rubric import DECIMALS, MAX_POINTS, ManualMark
from arena.competition.settings import Competition
from arena.marking.basis import settings_now
from arena.marking.record import MarkedTeam, find_marking
from arena.marking.totals import Totals, directory_of
from arena.protocol.messages import Label
from arena.protocol.refusal import not_found
from arena.storage.markings import Adjustment
from arena.storage.store import Store


class AdjustmentRequest(BaseModel, extra="forbid", str_strip_whitespace=True):
    """Points for a team or a person."""

    who: str = Field(max_length=300, description="A team's name, or a person's id or address.")
    points: float = Field(ge=-MAX_POINTS, le=MAX_POINTS, allow_inf_nan=False)
    reason: str = Field(max_length=2000, description="The student may read it.")
    milestone: Label | None = Field(None, description="Needed if there are several.")
    mark: str | None = Field(
        None, description="The title of a manual mark. Without it, the points go on the total."
    )
    key: Label | None = Field(None, description="A request with an earlier one's key adds nothing.")


class Adjusted(BaseModel):
    """What was entered."""

    who: str
    milestone: str
    mark: str | None
    points: float
    total: float | None
    """The total that this gives, if the latest marking has the team or the person."""


def enter(
    store: Store, competition: Competition, request: AdjustmentRequest, author: str, at: str
) -> Adjusted:
    """Store a manual mark or an adjustment. It holds for its milestone's later markings too."""
    settings = settings_now(competition)
    milestone = settings.milestone(request.milestone)
    title = _checked_title(request, milestone)
    marking = find_marking(store, settings.name, milestone=milestone.name)
    teams = marking.teams if marking else []
    label, team, person = _find(request.who, directory_of(store, settings.name), teams)
    what = title, request.points, request.reason, author, at, request.key
    store.markings.adjust(Adjustment(settings.name, milestone.name, team, person, *what))
    totals = Totals(store, marking) if marking else None
    rows = [totals.of(each) for each in teams if team in each.known_as] if totals else []
    rows += (row for row in (totals.people() if totals else ()) if person in row.person.known_as)
    total = rows[0].total if rows else None
    return Adjusted(
        who=label, milestone=milestone.name, mark=title, points=request.points, total=total
    )


def check_decimals(points: float) -> None:
    if round(points, DECIMALS) != points:
        raise ArenaError(f"Points have {DECIMALS} decimals at most.")


def _checked_title(request: AdjustmentRequest, milestone: Milestone) -> str | None:
    """Return the title of the manual mark that is meant, if any, once the request is sound."""
    if not request.reason:
        raise ArenaError("Give a reason. It is kept beside the points.")
    check_decimals(request.points)
    if request.mark is None:
        return None
    manual = {m.title.casefold(): m for m in milestone.marks if isinstance(m, ManualMark)}
    if not (mark := manual.get(" ".join(request.mark.split()).casefold())):
        titles = [each.title for each in manual.values()]
        hint = suggestion(request.mark, titles) if titles else "None has `manual = true`."
        raise ArenaError(f"The rubric has no manual mark {quote(request.mark)}. {hint}")
    if not 0 <= request.points <= mark.points:
        raise ArenaError(f"{mark.title} is worth from 0 to {number_text(mark.points)} points.")
    return mark.title


def _find(
    who: str, directory: Directory, marked: list[MarkedTeam]
) -> tuple[str, str | None, str | None]:
    """Return whom a text names: their name, and then the key of the team or that of the person."""
    teams = [(team.name, team.id)] if (team := directory.team_known_as(who)) else []
    people = [(one.label, one.id)] if (one := directory.person_known_as(who)) else []
    # A marking of files may have teams and people that the server does not know.
    folded = who.casefold()
    teams = teams or [(t.name, t.key or t.name) for t in marked if t.name.casefold() == folded]
    people = people or [
        (each.label, each.identity)
        for team_ in marked
        for each in team_.members
        if folded in map(str.casefold, each.known_as)
    ]
    if len(people) > 1:
        raise ArenaError(f"{quote(who)} fits several people. Give an id or an address.")
    if teams and people:
        members = [p.identity for t in marked if t.name == teams[0][0] for p in t.members]
        if (members or [p.id for p in (directory.members(team) if team else ())]) != [people[0][1]]:
            raise ArenaError(f"{quote(who)} is both a team and a person. Give an address.")
    if people:
        return people[0][0], None, people[0][1]
    if teams:
        return teams[0][0], teams[0][1], None
    names = {each.name for each in directory.teams.values()} | {each.name for each in marked}
    hint = suggestion(who, sorted(names)[:200])
    raise not_found(f"There is no team or person {quote(who)}. {hint}")
