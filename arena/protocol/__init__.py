"""The wire messages of protocol 1."""
