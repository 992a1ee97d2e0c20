"""The match log and the store."""
