"""What differs between shells: who expands `*.py`, and how a word is quoted."""

import glob
import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")


def expand_patterns(arguments: Iterable[str]) -> list[str]:
    """Replace each pattern by the paths that it matches, if any, as Windows' shells do not."""
    return [path for argument in arguments for path in _matches(argument) or [argument]]


def join(words: Iterable[str], platform: str = sys.platform) -> str:
    """A command as the user's shell takes it. cmd.exe knows only double quotes."""
    if platform != "win32":
        return shlex.join(words)
    return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in words)


def _matches(pattern: str) -> list[str]:
    if not {"*", "?"} & set(pattern):
        return []
    # On Windows a bracket is part of a name.
    return sorted(glob.glob(pattern.replace("[", "[[]")))  # noqa: PTH207 - it may be absolute
