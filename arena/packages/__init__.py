"""A bot at rest: finding its files, unpacking them, and its version."""
