"""The numbers and words of a line that a person typed, whatever stands between them."""

import re
import unicodedata
from typing import NamedTuple

from arena.common.text import without_accents

# A dash is a minus sign, unless it joins two things as in `0,0-1,0` or `(0,0)-(1,0)`.
_NUMBER = re.compile(r"(?:(?<![\w)\]-])-)?[0-9]{1,18}")
_WORD = re.compile(r"(?:[^\W\d_]|\?)+")


class Typed(NamedTuple):
    numbers: list[int]
    words: list[str]
    """In the case that they were typed in, without accents."""


def split_typed(line: str) -> Typed:
    plain = without_accents(unicodedata.normalize("NFKD", line))
    return Typed([int(number) for number in _NUMBER.findall(plain)], _WORD.findall(plain))
