"""Loading a roster into a competition's directory."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.common.errors import ArenaError
from arena.common.text import shorten
from arena.competition.people.change import Change
from arena.competition.people.enrolment import Enrolment
from arena.competition.people.roster import Member, RosterTeam, member_of
from arena.storage.rows import Team


class RosterChange(NamedTuple):
    """What loading a roster did."""

    added: list[str]
    kept: list[str]
    """The teams that the roster no longer has, which stay."""

    @property
    def notes(self) -> list[str]:
        """What the organiser should know of it."""
        kept = shorten(", ".join(self.kept), 500)
        return [f"No longer on the roster, but kept unless you ban them: {kept}."] if kept else []


async def load(enrolment: Enrolment, roster: Sequence[RosterTeam]) -> RosterChange:
    """Add a roster's new teams and people, and move those who changed teams. Nobody is lost."""
    if not enrolment.has_roster:
        name = enrolment.competition.settings.name
        raise ArenaError(f"{name} is open to all. Name a roster in its file, and restart.")
    async with enrolment.change() as change:
        before = {team.listed_as.lower(): team for team in enrolment}
        known = {key: each for each in change.students() for key in _keys(member_of(each))}
        names = []
        for listed in roster:
            if enrolment.competition.settings.team_size and not listed.label:
                for each in listed.members:
                    if known.keys().isdisjoint(_keys(each)):
                        change.add_person(name=each.name, email=each.email, ids=each.ids)
                continue
            team = _team_for(change, listed, before.get(listed.name.lower()))
            names.append(team.name)
            namesakes = {each.name: each for each in change.members(team) if each.name}
            for member in listed.members:
                fields = {"name": member.name, "email": member.email, "ids": member.ids}
                same = next((known[key] for key in _keys(member) if key in known), None)
                if same := same or namesakes.pop(member.name, None):
                    change.move(change.update_person(same, **fields), team)
                else:
                    change.move(change.add_person(**fields), team, from_the_start=True)
    old = {team.name for team in before.values()}
    return RosterChange([name for name in names if name not in old], sorted(old - set(names)))


def _team_for(change: Change, listed: RosterTeam, known: Team | None) -> Team:
    team = known or change.team_named(listed.name) or change.add_team(listed.name)
    return change.update_team(team, origin="roster", listed_as=listed.name, label=listed.label)


def _keys(member: Member) -> set[str]:
    """What tells a person in any team. A spreadsheet may have dropped an id's zeros."""
    return {member.id.lstrip("0").casefold(), member.email.casefold()} - {""}
