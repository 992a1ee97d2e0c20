"""The sockets of bots, near and far. Here a connection becomes a Player."""
