"""What a bot prints in one game, capped: its start and its end are kept."""

import re
from collections import deque
from itertools import pairwise

KEPT_BYTES = 16 * 1024
"""At each end."""
_JAVA_BANNER = re.compile("^Picked up JAVA_TOOL_OPTIONS: .*\n?", re.MULTILINE)


def without_java_banner(text: str) -> str:
    """The text without the line in which a JVM repeats the options that the sandbox gave it."""
    return _JAVA_BANNER.sub("", text)


class PrintedOutput:
    """The output of one game, filed by move."""

    def __init__(self, *, keeps_lines_whole: bool = False) -> None:
        """A program may be in mid-line when it answers, so its output `keeps_lines_whole`."""
        self._keeps_lines_whole = keeps_lines_whole
        self.at = 0
        """How many moves have been played; what is added is filed under it."""
        self._head: list[tuple[int, bytes]] = []
        self._tail: deque[tuple[int, bytes]] = deque()
        self._head_room = KEPT_BYTES
        self._tail_size = 0
        self._dropped = 0

    def add(self, data: bytes) -> None:
        if data and self._head_room:
            kept, data = data[: self._head_room], data[self._head_room :]
            self._head.append((self.at, kept))
            self._head_room -= len(kept)
        if not data:
            return
        self._tail.append((self.at, data))
        self._tail_size += len(data)
        while (excess := self._tail_size - KEPT_BYTES) > 0:
            at, oldest = self._tail.popleft()
            if excess < len(oldest):
                self._tail.appendleft((at, oldest[excess:]))
            removed = min(excess, len(oldest))
            self._tail_size -= removed
            self._dropped += removed

    def by_move(self) -> list[tuple[int, str]]:
        pieces = list(self._head)
        if self._dropped:
            pieces.append((self._tail[0][0], f"\n[{self._dropped:,} bytes left out]\n".encode()))
        joined: dict[int, bytearray] = {}
        for at, data in (*pieces, *self._tail):
            joined.setdefault(at, bytearray()).extend(data)
        for earlier, later in pairwise(joined.values() if self._keeps_lines_whole else ()):
            if earlier and not earlier.endswith(b"\n"):
                end = later.find(b"\n") + 1
                earlier.extend(later[:end])
                del later[:end]
        texts = (
            (at, without_java_banner(data.decode(errors="replace"))) for at, data in joined.items()
        )
        return [(at, text) for at, text in texts if text]
