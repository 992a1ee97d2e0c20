"""Regrades: a student asks about a released mark, and staff answer. Both results stay on record.

The functions that add rows check first, so their caller runs one at a time.
"""

from pydantic import BaseModel, Field

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.competition.people.directory import Directory
from arena.competition.rubric import MAX_POINTS
from arena.competition.settings import Competition
from arena.marking.entering import check_decimals
from arena.marking.release import MarksReader, ReleasedMarking, released_markings
from arena.marking.totals import PersonMarks, add_up, author_name, directory_of
from arena.protocol.messages import Label
from arena.protocol.refusal import Refusal, not_found
from arena.storage.markings import Adjustment
from arena.storage.releases import Answer, Question, Regrade
from arena.storage.store import Store

MAX_REGRADES = 20
"""Of one student, in one milestone."""
_LONGEST = 4000


class RegradeRequest(BaseModel, extra="forbid", str_strip_whitespace=True):
    """What a student would like staff to look at again."""

    milestone: Label | None = Field(None, description="Needed once several are released.")
    mark: str | None = Field(None, max_length=300, description="Its title. Default: the whole.")
    question: str = Field(max_length=_LONGEST)


class AnswerRequest(BaseModel, extra="forbid", str_strip_whitespace=True):
    """What staff reply to a regrade."""

    answer: str = Field(max_length=_LONGEST)
    points: float = Field(
        0, ge=-MAX_POINTS, le=MAX_POINTS, allow_inf_nan=False, description="Added to the total."
    )
    whole_team: bool = Field(False, description="Give the points to the asker's teammates too.")


class RegradeJson(BaseModel):
    """A request for a regrade, with its answer once it has one."""

    id: int
    milestone: str
    marking: int
    team: str
    person: str | None
    """What to call whoever asked. Null if it came with a team's shared token."""
    mark: str | None
    question: str
    asked_at: str
    total_before: float
    answer: str | None = None
    author: str | None = None
    answered_at: str | None = None
    total_after: float | None = None


def described(regrade: Regrade, directory: Directory) -> RegradeJson:
    number, asked, answered = regrade
    team = directory.teams.get(asked.team)
    fields = asked._asdict() | {
        "id": number,
        "team": team.name if team else asked.team,
        "person": asked.person and author_name(directory, asked.person),
        "mark": asked.title,
    }
    if answered:
        fields |= answered._asdict() | {"author": author_name(directory, answered.author)}
    return RegradeJson(**fields)


def regrades_of(store: Store, released: ReleasedMarking, student: MarksReader) -> list[Regrade]:
    """Return what a person, or a team's shared token, has asked about a milestone."""
    whose = {"person": student.person} | ({} if student.person else {"team": student.team})
    marking = released.marking
    return store.releases.regrades(marking.competition, milestone=marking.milestone, **whose)


def own_marks(
    store: Store, competition: str, milestone: str, student: MarksReader
) -> tuple[ReleasedMarking, PersonMarks]:
    """Return a milestone's released marking and a student's marks in it, or refuse."""
    released = next(released_markings(store, competition, milestone, student), None)
    if not (released and (marks := released.of(student))):
        raise not_found(f"No marks of yours have been released for {quote(milestone)}.")
    return released, marks


def ask(
    store: Store, competition: Competition, student: MarksReader, request: RegradeRequest, at: str
) -> RegradeJson:
    """Store a request for a regrade. Sending an open one again adds nothing."""
    name = competition.settings.name
    milestone = _milestone_meant(store, name, request.milestone)
    released, marks = own_marks(store, name, milestone, student)
    if not request.question:
        raise ArenaError("Say what should be looked at again, and why.")
    if (title := request.mark) is not None and title not in marks.marks:
        raise ArenaError(f"There is no mark {quote(title)}. {suggestion(title, marks.marks)}")
    before = regrades_of(store, released, student)
    for each in before:
        if not each.answered and each.asked.title == title:
            if each.asked.question == request.question:
                return described(each, released.totals.directory)
            raise Refusal("under_way", "You have asked about that already. Wait for the answer.")
    if len(before) >= MAX_REGRADES:
        message = f"You have asked {MAX_REGRADES} times about these marks. Talk to the staff."
        raise Refusal("not_offered", message)
    team = marks.team.known_as[0] if student.person else student.team or ""
    about = name, milestone, released.marking.number, team, student.person, title
    store.releases.ask(Question(*about, request.question, at, marks.total))
    return described(regrades_of(store, released, student)[-1], released.totals.directory)


def answer(
    store: Store,
    competition: Competition,
    number: int,
    request: AnswerRequest,
    author: str,
    at: str,
) -> RegradeJson:
    """Store the answer to a regrade. Its points are an adjustment, beside the marks that stay."""
    name = competition.settings.name
    if not (found := store.releases.regrades(name, id=number)):
        raise not_found(f"There is no regrade {number}.")
    [regrade], directory = found, directory_of(store, name)
    if regrade.answered:
        by = author_name(directory, regrade.answered.author)
        raise ArenaError(f"Regrade {number} has been answered already, by {by}.")
    if not request.answer:
        raise ArenaError("Give an answer. The student will read it.")
    if request.whole_team and not request.points:
        raise ArenaError("There are no points to give to the whole team. Say how many.")
    check_decimals(request.points)
    asked, adjustment = regrade.asked, None
    released = next(released_markings(store, name, asked.milestone))
    marks = released.of(MarksReader(asked.person, asked.team))
    if request.points:
        team = marks.team.known_as[0] if marks else asked.team
        person = marks.person.identity if marks else asked.person
        if request.whole_team or not asked.person:
            person = None
        # Teammates may read the reason, so it has none of the question or the answer.
        what = None, request.points, f"After regrade {number}.", author, at
        adjustment = Adjustment(name, asked.milestone, None if person else team, person, *what)
    total = add_up([marks.total if marks else asked.total_before, request.points])
    answered = Answer(request.answer, author, at, total)
    store.releases.answer(regrade, answered, adjustment)
    return described(regrade._replace(answered=answered), directory)


def _milestone_meant(store: Store, competition: str, asked: str | None) -> str:
    names = {it.milestone.lower(): it.milestone for it in store.releases.listed(competition)}
    if asked is not None:
        return names.get(asked.lower(), asked)
    if not names:
        raise not_found("No marks have been released yet.")
    if len(names) > 1:
        raise ArenaError(f"Say which milestone you mean: {', '.join(names.values())}.")
    return next(iter(names.values()))
