"""A running competition as the site sees it. Nothing else of the server is for `web` to import.

A visitor has the HostedCompetition. It gives a HostedPerson or a HostedTeam for a key, and the
Organiser for the secret or a key of the staff, so a route can do no more than whoever asks may.
"""
