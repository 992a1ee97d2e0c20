"""The errors that the arena raises on purpose."""


class ArenaError(Exception):
    """A mistake in what the user gave. Its message is one line: the cause, then the remedy."""


class ArenaWarning(UserWarning):
    """Input that could be read in more than one way. Its message says which way was taken."""


class InvalidMove(ArenaError):
    """A move that the rules refuse. Its message says what was sent and what is wrong with it."""


class BotFailure(ArenaError):
    """A bot's own fault that is no exception of its own, such as a missing `calculate_move`."""


class ArenaFault(ArenaError):
    """The arena's own trouble, such as a full disk. Nobody is blamed, and the work waits."""


class LogError(ArenaError):
    """A match log that cannot be read or written, or whose moves or result are wrong."""


class StoreError(ArenaError):
    """A store that cannot be opened, read or written."""


class StoreTaken(StoreError):
    """A store, or a tournament in it, that another server or command has to itself."""
