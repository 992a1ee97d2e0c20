"""The connections of bots and people to a hosted server."""
