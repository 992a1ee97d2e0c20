"""Times, sizes and amounts of memory, as people type them."""

import re

from arena.common.errors import ArenaError
from arena.common.text import quote

MAX_MS = 24 * 3600 * 1000
MAX_BOXES = 30
"""Along one side of a board."""
_MS_PER_UNIT = {"ms": 1, "": 1000, "s": 1000, "sec": 1000, "m": 60_000, "min": 60_000}
_BYTES_PER_UNIT = {"": 2**20, "m": 2**20, "mb": 2**20, "g": 2**30, "gb": 2**30}
_AMOUNT = re.compile(r"\s*([0-9]{1,12}(?:\.[0-9]{0,12})?|\.[0-9]{1,12})\s*([a-z]*)\s*")
_SIZE = re.compile(r"\s*([0-9]{1,6})\s*[x\u00d7]\s*([0-9]{1,6})\s*")


def parse_ms(text: str, option: str, *, least: int = 1) -> int:
    """Whole milliseconds from `250ms`, `0.5s`, `2m` or plain seconds."""
    ms = amount_of(text, _MS_PER_UNIT)
    if ms is None:
        raise ArenaError(f"{option} {quote(text)} is not a time. Write it like 250ms, 0.5s or 2.")
    if not least <= ms <= MAX_MS:
        raise ArenaError(f"{option} must be between {least}ms and 24 hours, not {quote(text)}.")
    return ms


def parse_bytes(text: str, option: str) -> int:
    """Bytes from `512MB`, `1GB` or plain megabytes."""
    size = amount_of(text, _BYTES_PER_UNIT)
    if not size:
        raise ArenaError(f"{option} {quote(text)} is not an amount. Write it like 512MB or 2GB.")
    return size


def parse_count(text: str, option: str) -> int:
    """A whole number above 0, from `500000`, `500,000`, `500k` or `1.5M`."""
    digits = re.sub(r"(?<=[0-9])[,_ ](?=[0-9]{3}(?![0-9]))", "", text)
    count = amount_of(digits, {"": 1, "k": 1000, "m": 10**6})
    if not count or re.fullmatch(r"[0-9 ]*\.[0-9 ]*", digits):  # 500.000 may mean either
        raise ArenaError(f"{option} must be a number like 500000, 500k or 1.5M, not {quote(text)}.")
    return count


def parse_share(text: str, option: str) -> float:
    """A number from 0 to 1, from `40%` or `0.4`."""
    share = amount_of(text.replace("%", "percent"), {"": 10_000, "percent": 100})
    if share is None or share > 10_000:
        raise ArenaError(f"{option} {quote(text)} is not a share. Write it like 40% or 0.4.")
    return share / 10_000


def parse_size(text: str, option: str) -> tuple[int, int]:
    """Columns and rows from `5x4`."""
    found = _SIZE.fullmatch(text.lower())
    if not found:
        raise ArenaError(f"{option} {quote(text)} is not a size. Write columns x rows, like 5x4.")
    return int(found[1]), int(found[2])


def format_bytes(size: int) -> str:
    for unit, letters in ((2**30, "GB"), (2**20, "MB"), (2**10, "KB")):
        if size >= unit:
            return f"{round(size / unit, 1):g} {letters}"
    return f"{size} bytes"


def format_ms(ms: float) -> str:
    if ms >= 1000:
        return f"{round(ms / 1000, 2):g} s"
    return f"{round(ms, 1 if ms < 100 else 0):g} ms"


def amount_of(text: str, units: dict[str, int]) -> int | None:
    """Read a number and its unit, given what each unit is worth. None if it is no such thing."""
    found = _AMOUNT.fullmatch(text.lower())
    if not found or found[2] not in units:
        return None
    return round(float(found[1]) * units[found[2]])
