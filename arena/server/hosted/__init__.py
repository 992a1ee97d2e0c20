"""A running competition as the site sees it. Nothing else of the server is for `web` to import.

A visitor has the HostedCompetition. It gives a HostedTeam for a token, and the Organiser for the
secret, so a route can do no more than whoever asks may.
"""

from arena.server.hosted.competition import Health, HostedCompetition, Listing, WatchedGame
from arena.server.hosted.organiser import (
    Entrant,
    Entrants,
    FinalPreview,
    Invitations,
    Organiser,
    RosterLoaded,
)
from arena.server.hosted.status import WholeQueue
from arena.server.hosted.team import HostedTeam, Submitted, TeamEntry
from arena.server.sources.editor import line_of
from arena.server.sources.tournament_plans import PracticeRequest, TournamentRequest

__all__ = [
    "Entrant",
    "Entrants",
    "FinalPreview",
    "Health",
    "HostedCompetition",
    "HostedTeam",
    "Invitations",
    "Listing",
    "Organiser",
    "PracticeRequest",
    "RosterLoaded",
    "Submitted",
    "TeamEntry",
    "TournamentRequest",
    "WatchedGame",
    "WholeQueue",
    "line_of",
]
