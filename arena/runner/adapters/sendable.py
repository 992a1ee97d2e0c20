"""From whatever `calculate_move` returned to plain JSON, or to the reason why it is none."""

import math
import reprlib
from typing import Any

from arena.protocol.limits import MAX_MESSAGE_BYTES, MAX_NESTING

_MAX_SIZE = MAX_MESSAGE_BYTES // 2


class Unsendable(Exception):
    """Its message completes the sentence "You sent ..."."""


def as_json(move: Any) -> Any:
    match move:  # the usual move, several times faster
        case [[x1, y1], [x2, y2]] if (
            type(x1) is type(y1) is type(x2) is type(y2) is int and 0 <= x1 | y1 | x2 | y2 < 1024
        ):
            return [[x1, y1], [x2, y2]]
    try:
        return _Converter().plain(move, MAX_NESTING - 1)
    except Unsendable as error:
        raise Unsendable(f"{_shown(move)}, {error}") from None


class _Converter:
    def __init__(self) -> None:
        self._room = _MAX_SIZE

    def plain(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind is int and -1000 < value < 1000:
            self._use(5)
            return value
        if isinstance(value, list | tuple | dict):
            if not depth:
                raise Unsendable("which is nested too deeply, or holds itself")
            self._use(3)
            if not isinstance(value, dict):
                return [self.plain(item, depth - 1) for item in value]
            if not all(isinstance(key, str) for key in value):
                raise Unsendable("but JSON cannot hold a dict whose keys are not strings")
            return {self._text(key): self.plain(item, depth - 1) for key, item in value.items()}
        if kind.__module__.startswith("arena.") and hasattr(value, "move"):  # a recorded move
            return self.plain(value.move, depth)
        if kind.__module__ == "numpy" and depth and hasattr(value, "tolist"):
            return self.plain(value.tolist(), depth - 1)
        return self._text(value) if isinstance(value, str) else self._scalar(value)

    def _text(self, text: str) -> str:
        encoded = text.encode(errors="replace")
        # JSON spells a control character in six bytes.
        self._use(3 + len(encoded) * (1 if text.isprintable() else 6))
        return encoded.decode()

    def _scalar(self, value: Any) -> Any:
        self._use(25)
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, int) and abs(value) < 2**63:
            return int(value)
        if isinstance(value, float) and math.isfinite(value):
            return float(value)
        what = "that number" if isinstance(value, int | float) else f"a {type(value).__name__}"
        raise Unsendable(f"but JSON cannot hold {what}: use lists and ints")

    def _use(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise Unsendable("which is far too large for a move")


def _shown(move: Any) -> str:
    try:
        return reprlib.repr(move).encode(errors="replace").decode()[:120]
    except Exception:
        return f"a {type(move).__name__}"
