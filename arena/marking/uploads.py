"""The entrants of a hosted competition, each with the upload that counts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from arena.competition.entries.download import HandedIn, handed_in
from arena.competition.entries.uploads import NoBot, bot_of
from arena.competition.people.roster import Member, RosterTeam
from arena.competition.settings import CompetitionSettings
from arena.marking.entrants import Entrant
from arena.storage.store import Store


def uploaded_entrants(
    store: Store, settings: CompetitionSettings, roster: Sequence[RosterTeam]
) -> list[Entrant]:
    """Members are as in the roster's file, which may be newer than what the server has loaded."""
    teams = handed_in(store, settings.name)
    stored = store.competitions.roster(store.competitions.find(settings.name).id)
    in_file = {team.name.lower(): team for team in roster}
    members = {}
    for listed in stored:
        newer = in_file.pop(listed.listed_as.lower(), None)
        as_stored = (Member(each["name"], each["id"], each["email"]) for each in listed.members)
        members[listed.team] = newer.members if newer else tuple(as_stored)
    entrants = [_entrant(store, each, members.get(each.team, ()), settings) for each in teams]
    unknown = "The server has not loaded this team from the roster."
    return entrants + [Entrant(t.name, t.members, problems=[unknown]) for t in in_file.values()]


def _entrant(
    store: Store, team: HandedIn, members: tuple[Member, ...], settings: CompetitionSettings
) -> Entrant:
    entrant = Entrant(team.team, members)
    if team.upload is None:
        entrant.problems.append(team.problem)
    else:
        entrant.source = f"uploaded at {team.upload.received_at}"
        try:
            entrant.bot = replace(bot_of(store, team.upload.package), name=team.team)
        except NoBot as error:
            entrant.problems.append(str(error))
        if team.has_queued:
            entrant.remarks.append("Another upload waits for its load check. Let the server run.")
    deadline = datetime.fromisoformat(team.extension) if team.extension else settings.deadline
    if deadline and datetime.now(UTC) < deadline:
        entrant.remarks.append(f"It may still hand in, until {deadline.isoformat()}.")
    return entrant
