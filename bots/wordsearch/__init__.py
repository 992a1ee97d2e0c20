"""The house bots for word search."""
