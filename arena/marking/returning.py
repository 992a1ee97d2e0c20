"""What goes back to a course system: its gradebook filled in, and Moodle's folders of feedback."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arena.campus.gradebooks import Filled, Grade, Gradebook, parse_gradebook
from arena.campus.identity import same_people
from arena.campus.listing import Listing
from arena.campus.matching import key_of, keys_of
from arena.campus.moodle import feedback_folder
from arena.competition.people.roster import Member
from arena.competition.settings import CompetitionSettings
from arena.marking.entrants import Entrant
from arena.marking.totals import Totals


class Addressee(NamedTuple):
    """Whom one folder of Moodle's feedback is for."""

    team: str
    member: int | None
    """The person's place in the team, if the folder is not the whole team's."""


def gradebook_for(
    settings: CompetitionSettings, milestone: str, content: bytes, file: str, column: str | None
) -> Gradebook:
    """Read the sheet that a milestone's marks are to go into."""
    titles = [m.title for m in settings.milestones if m.name == milestone] + [milestone]
    if len(settings.milestones) == 1:
        titles += [settings.title, settings.name]
    return parse_gradebook(content, file, column, list(filter(None, titles)))


def fill_in(gradebook: Gradebook, totals: Totals) -> Filled:
    marking, rows = totals.marking, [row for row in totals.people() if row.person.label]
    is_settled = not marking.unmatched
    grades = [
        Grade(row.person.as_member(), row.total if row.team.source or is_settled else None)
        for row in rows
    ]
    filled = gradebook.filled(grades, sum(marking.points.values()))
    lines = (line for row in rows for line in row.lines)
    if waiting := sum(line.kind == "manual" and line.author is None for line in lines):
        filled.notes.append(
            f"Manual marks that nobody has entered, and that count as 0: {waiting}."
        )
    if marking.is_trial:
        filled.notes.append(f"Marking {marking.number} is only a trial.")
    return filled


def feedback_folders(
    entrants: Sequence[Entrant], worksheet: Listing | None
) -> dict[str, Addressee]:
    """Return the folders from which Moodle takes each team's or person's feedback."""
    folders: dict[str, tuple[str, Addressee]] = {}
    is_by_group = bool(worksheet and worksheet.columns.group)
    for entrant in entrants:
        if not (filing := entrant.filing) or filing.system != "Moodle":
            continue
        people = enumerate(entrant.members)
        places = {key: at for at, member in people for key in keys_of(member, "participant")}
        if not filing.is_group and key_of(filing.name) == key_of(entrant.name):
            places = {}  # the number is the group's, even if a member has the same
        for number in map(key_of, filing.numbers):
            is_by_group |= bool(entrant.members) and number not in places
            place = 0 if len(entrant.members) == 1 else places.get(number)
            folders[number] = filing.name, Addressee(entrant.name, place)
    # Where Moodle goes by groups' numbers, a participant's would lead to another group.
    if (folders or worksheet) and not is_by_group:
        folders = dict(_participants(entrants, worksheet)) | folders
    return {feedback_folder(name, number): to for number, (name, to) in folders.items()}


def _participants(
    entrants: Sequence[Entrant], worksheet: Listing | None
) -> Iterator[tuple[str, tuple[str, Addressee]]]:
    """Yield each participant number that is known, with its person's name and place."""
    is_settled = not any(each.unmatched for each in entrants)
    people: list[tuple[Member, Addressee]] = [
        (member, Addressee(each.name, at))
        for each in entrants
        for at, member in enumerate(each.members)
        if each.source or is_settled
    ]
    members = [member for member, _ in people]
    listed = [row.member for row in worksheet.rows] if worksheet else members
    for member, at in zip(listed, same_people(listed, members), strict=True):
        if at is not None:
            for number in keys_of(member, "participant"):
                yield number, (member.name or "Participant", people[at][1])
