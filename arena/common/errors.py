"""The errors that the arena raises on purpose."""

import errno
import warnings

_MACHINE_TROUBLE = {
    *(errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EIO, errno.ESTALE),
    *(errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN),
}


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


def raise_if_arena_fault(error: BaseException) -> None:
    """Raise ArenaFault if an error, or its cause, is the machine's trouble and not a file's.

    Call it before an error is put down to a bot.
    """
    if isinstance(error, ArenaFault):
        raise error
    if isinstance(error, OSError) and error.errno in _MACHINE_TROUBLE:
        place = f" ({error.filename})" if error.filename else ""
        raise ArenaFault(f"The machine cannot use a file: {error.strerror}{place}.") from error
    if error.__cause__:
        raise_if_arena_fault(error.__cause__)


def warn(doubt: str) -> None:
    """Say how some input was taken, as an ArenaWarning."""
    warnings.warn(doubt, ArenaWarning, stacklevel=2)
