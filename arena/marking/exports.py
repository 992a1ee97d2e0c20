"""A class as a course system gives it: its hand-ins, its people, and who was late."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice

from arena.campus.identity import same_people
from arena.campus.listing import Listing, read_listing
from arena.campus.matching import is_own, key_of, keys_of
from arena.campus.roster import name_ignored_columns, teams_in
from arena.common.errors import ArenaError
from arena.common.text import count, quote
from arena.competition.milestones import Milestone
from arena.competition.people.roster import Member, RosterTeam
from arena.competition.settings import CompetitionSettings
from arena.marking.entrants import Entrant, entrants_of, hand_ins_in
from arena.packages.submissions import Found


def class_of(
    found: Found,
    settings: CompetitionSettings,
    milestone: Milestone,
    gradebook: Listing | None,
    served: Sequence[RosterTeam] = (),
) -> list[Entrant]:
    """Return the entrants. A `gradebook` adds to the roster, or stands in where it cannot.

    The teams that a server has `served` count in place of the roster's file.
    """
    has_file = settings.roster and (not served or settings.roster.exists())
    people = read_listing(settings.roster) if settings.roster and has_file else None
    if people is None or (gradebook and gradebook.is_anonymous):
        people, groups = gradebook, None
    else:
        name_ignored_columns(people)
        groups = settings.team_groups
        people = _with_ids_from(gradebook, people) if gradebook else people
    hand_ins = hand_ins_in(found)
    roster: list[RosterTeam] | None
    if served and not (gradebook and gradebook.is_anonymous):
        known = iter(_with_ids(gradebook, [each for team in served for each in team.members]))
        roster = [t._replace(members=tuple(islice(known, len(t.members)))) for t in served]
    else:
        roster = teams_in(people, groups, hand_ins=hand_ins) if people else None
    entrants = entrants_of(found, roster, settings.hand_ins)
    if people and settings.team_groups is None:
        _refuse_unlisted_groups(entrants, people.file)
    # A worksheet is of one assignment. As the roster of several, it must show that it is this one.
    worksheet = gradebook if gradebook and gradebook.is_worksheet else people
    numbers = {key_of(n) for each in hand_ins if each.filing for n in each.filing.numbers}
    is_current = worksheet is gradebook or len(settings.milestones) == 1
    rows = worksheet.rows if worksheet else []
    late = {
        key: row.late
        for row in rows
        for key in keys_of(row.member, "participant")
        if row.late is not None and (is_current or key in numbers)
    }
    for entrant in entrants:
        if entrant.bot and (filing := entrant.bot.provenance.filing):
            own = [keys_of(member, "participant") & late.keys() for member in entrant.members]
            if own and all(own):  # one member's extension is the whole group's
                _charge(entrant, milestone, min(late[key] for keys in own for key in keys))
            elif filing.is_late:
                _charge(entrant, milestone, None)
    return entrants


def _refuse_unlisted_groups(entrants: list[Entrant], file: str) -> None:
    """Refuse to credit only one member of each Canvas group, whose id the export has."""
    filed = [
        (each.filing, each.members[0])
        for each in entrants
        if each.filing and each.filing.system == "Canvas" and not each.filing.is_anonymous
        if each.members
    ]
    are_alone = all(len(each.members) < 2 for each in entrants)
    is_any_missing = any(not each.source for each in entrants)
    names = {key_of(each.name) for each in entrants}
    others = [f for f, m in filed if m.name and not is_own(f, m) and key_of(f.name) not in names]
    if are_alone and is_any_missing and len(others) == len(filed) > 1:
        raise ArenaError(
            f"The hand-ins seem to be groups', such as {quote(others[0].name)}, and {file} has no "
            "teams. Use the group set's export as the roster. If everybody works alone, name a "
            "roster and write team-groups = []."
        )


def _with_ids_from(gradebook: Listing, roster: Listing) -> Listing:
    members = _with_ids(gradebook, [row.member for row in roster.rows])
    rows = [row._replace(member=each) for row, each in zip(roster.rows, members, strict=True)]
    return roster._replace(rows=rows)


def _with_ids(gradebook: Listing | None, members: list[Member]) -> list[Member]:
    """Return these people with what else a gradebook knows them by."""
    known, theirs = [*members], [row.member for row in gradebook.rows] if gradebook else []
    for other, at in zip(theirs, same_people(theirs, members), strict=True):
        if at is not None:
            known[at] = known[at]._replace(ids=tuple(dict.fromkeys([*known[at].ids, *other.ids])))
    return known


def _charge(entrant: Entrant, milestone: Milestone, late: timedelta | None) -> None:
    """Apply the milestone's rule to the lateness that Moodle states, or to Canvas's flag."""
    due = datetime.fromtimestamp(0, UTC)
    # Moodle rounds down, so its "1 day late" is in the second day.
    received = due + (late or timedelta()) + timedelta(seconds=1)
    stated = "Canvas says that it is late, and not by how much"
    if late is not None:
        stated = f"Moodle says that it is {_in_words(late)} late"
    if milestone.late is None:
        entrant.remarks.append(f"{stated}. There is no late rule, so that costs nothing here.")
    elif cost := milestone.lateness(received, due, UTC):
        entrant.penalty, entrant.lateness = cost.penalty, cost.describe()
        if late is None and milestone.late.days > 1:
            entrant.remarks.append(f"{stated}. It is charged for one day; adjust it for any more.")
    else:
        entrant.penalty = 100
        entrant.lateness = f"Over {count(milestone.late.days, 'day')} late, so it earns nothing"
        entrant.remarks.append(f"{stated}, which is after the late window.")


def _in_words(span: timedelta) -> str:
    hours, minutes = divmod(span.seconds // 60, 60)
    parts = ((span.days, "day"), (hours, "hour"), (minutes, "minute"))
    return " ".join(count(*each) for each in parts if each[0]) or "under a minute"
