"""A running competition as the site sees it. Nothing else of the server is for `web` to import.

A visitor has the HostedCompetition. It gives a HostedTeam for a token, and the Organiser for the
secret, so a route can do no more than whoever asks may.
"""
