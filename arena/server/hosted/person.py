"""What a person may do for themselves in a running competition."""

from arena.competition.people.keys import Access
from arena.server.parts import CompetitionParts


class HostedPerson:
    """Whoever has shown a key, with or without a team."""

    def __init__(self, parts: CompetitionParts, access: Access) -> None:
        self.person = access.person
        """None for a team's shared token."""
        self.team_name = access.team.name if access.team else None
        self._parts = parts
