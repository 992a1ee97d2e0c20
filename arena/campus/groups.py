"""Which of a course system's groups are teams. Others are for labs, tutors or timetables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from fnmatch import fnmatchcase

from arena.campus.listing import Listing, Row
from arena.campus.matching import HandIn, RosterIndex, key_of, teams_of
from arena.common.errors import ArenaError, warn
from arena.common.text import quote
from arena.competition.people.roster import RosterTeam

_MOST_COMMAS = 3
"""In one group's name. Moodle also puts them between a person's groups."""
_ASK = (
    'Say which groups are teams, in the competition\'s file: team-groups = ["*"] for all, '
    '["Team *"] for those with such names, or [] if everybody works alone.'
)


def with_teams(
    listing: Listing,
    patterns: Sequence[str] | None,
    known: Collection[str],
    hand_ins: Sequence[HandIn],
) -> list[Row]:
    """Return the rows with each person's team as their label, or refuse if it cannot be told.

    `patterns` are the organiser's answer. `known` are groups that have been teams so far.
    """
    columns = listing.columns
    if not (columns.group or columns.groups):
        if patterns and listing.rows:
            raise ArenaError(f"team-groups is set, but {listing.file} has no column of groups.")
        if patterns is not None and columns.team:
            raise ArenaError(f"team-groups is [], but {listing.file} has a column of teams.")
        return listing.rows
    possible = {each for row in listing.rows for each in _possible_groups(listing, row.label)}
    if patterns is not None:
        return _choose(listing, _matching(listing, possible, patterns), others=False)
    index = RosterIndex(RosterTeam(each, ()) for each in possible)
    people = RosterIndex(RosterTeam(str(n), (row.member,)) for n, row in enumerate(listing.rows))
    keys = set(map(key_of, known))
    teams = {each for each in possible if key_of(each) in keys}
    own: dict[int, set[str]] = defaultdict(set)
    for each, groups, rows in zip(
        hand_ins, index.owners_of(hand_ins), people.owners_of(hand_ins), strict=True
    ):
        teams |= teams_of(groups)
        if not groups and len(teams_of(rows)) == 1:
            own[int(min(teams_of(rows)))].add(each.content or each.path)
    if _is_individual(listing, own):
        if teams:
            raise ArenaError(
                f"Some hand-ins are named after groups in {listing.file}, such as "
                f"{quote(min(teams))}, and others after people of one group. {_ASK}"
            )
        warn(f"The hand-ins are individual, so the groups in {listing.file} are not teams.")
        return [row._replace(label="") for row in listing.rows]
    if columns.group:
        return listing.rows
    rows_with_teams = _choose(listing, teams, others=True)
    sizes = Counter(row.label for row in rows_with_teams)
    for at, (row, chosen) in enumerate(zip(listing.rows, rows_with_teams, strict=True)):
        is_shared = sizes[chosen.label] > 1 if chosen.label else bool(row.label and not teams)
        if is_shared and chosen.label not in teams and (at in own or not teams):
            shown = "the hand-ins do not show" if hand_ins else "it does not say"
            raise ArenaError(
                f"{listing.file} has groups such as {quote(row.label)}, and {shown} whether "
                f"they are teams that share their marks, or only lab groups. {_ASK}"
            )
    return rows_with_teams


def _possible_groups(listing: Listing, cell: str) -> list[str]:
    """Return each group that a cell could name, those with more commas first."""
    if not listing.columns.groups:
        return [cell] if cell else []
    parts = cell.split(", ") if cell else []
    lengths = range(_MOST_COMMAS + 1, 0, -1)
    return [", ".join(parts[at : at + n]) for n in lengths for at in range(len(parts) - n + 1)]


def _groups_in(listing: Listing, cell: str, teams: Collection[str] = ()) -> list[str]:
    """Return the groups in a cell, in which a comma parts two unless a team's name has it."""
    if not listing.columns.groups:
        return [cell] if cell else []
    whole = [each for each in _possible_groups(listing, cell) if ", " in each and each in teams]
    rest = cell.replace(whole[0], "", 1) if whole else cell
    return list(dict.fromkeys(filter(None, [*whole[:1], *rest.split(", ")])))


def _matching(listing: Listing, possible: set[str], patterns: Sequence[str]) -> set[str]:
    teams = set()
    for pattern in patterns:
        fits = {
            each
            for each in possible
            if fnmatchcase(each.casefold(), pattern.casefold().replace("[", "[[]"))
            and (", " in pattern or ", " not in each or not listing.columns.groups)
        }
        if not fits:
            raise ArenaError(
                f"team-groups has {quote(pattern)}, but no group in {listing.file} is."
            )
        teams |= fits
    return teams


def _choose(listing: Listing, teams: set[str], *, others: bool) -> list[Row]:
    """Give each person their group among the teams.

    With `others`, somebody in none gets their one group that has nobody of a team: it may be a
    team that has handed in nothing.
    """
    groups = [_groups_in(listing, row.label, teams) for row in listing.rows]
    beside_teams = {each for own in groups if teams.intersection(own) for each in own}
    rows = []
    for row, own in zip(listing.rows, groups, strict=True):
        mine = [each for each in own if each in teams]
        if len(mine) > 1:
            raise ArenaError(
                f"{listing.file}, row {row.number}: {quote(mine[0])} and {quote(mine[1])} both "
                f"seem to be teams, and a person has only one. {_ASK}"
            )
        if others and not mine:
            mine = [each for each in own if each not in beside_teams]
        rows.append(row._replace(label=mine[0] if len(mine) == 1 else ""))
    return rows


def _is_individual(listing: Listing, own: dict[int, set[str]]) -> bool:
    """Whether people of one group hand in different work, in at least half of the groups."""
    members = defaultdict(list)
    for at, row in enumerate(listing.rows):
        for group in _groups_in(listing, row.label):
            members[group].append(at)
    work = [
        {min(own[at]) for at in each if at in own} for each in members.values() if len(each) > 1
    ]
    differ = sum(len(each) > 1 for each in work)
    return differ > 0 and 2 * differ >= sum(map(bool, work))
