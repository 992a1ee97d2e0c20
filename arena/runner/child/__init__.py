"""What runs inside a bot's process. It imports little, so that it starts fast."""

LAUNCH_VARIABLE = "ARENA_LAUNCH"
"""Holds the process's instructions as JSON. Unlike an argument, other users cannot read it."""
LIMITS_VARIABLE = "ARENA_LIMITS"
"""Set only in the sandbox."""
