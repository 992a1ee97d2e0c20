"""The websocket endpoint, where a connection becomes a Player."""
