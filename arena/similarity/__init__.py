"""Which bots of a class share code, and where. It reads the code, and never runs it."""
