"""The package's optional extras: whether one is installed, and what to say if it is not."""

from importlib.util import find_spec

from arena.errors import ArenaError

_MODULES = {"engine": "numba", "words": "spylls", "cluster": "distributed"}


def has_extra(extra: str) -> bool:
    return find_spec(_MODULES[extra]) is not None


def require_extra(extra: str, user: str) -> None:
    """Raise ArenaError, naming `user`, unless the extra is installed."""
    if not has_extra(extra):
        # Double quotes, because cmd.exe knows no others.
        raise ArenaError(
            f"{user} needs the {extra} extra, which is not installed. "
            f'In the Dots Arena folder, run: pip install ".[{extra}]"'
        )
