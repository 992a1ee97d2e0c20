"""Finding the `return` that gave a move, so that an invalid move can be shown on its line."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from arena.runner.tracebacks import place_of


def call_noting_return(function: Callable[[Any], Any], argument: Any) -> tuple[Any, str | None]:
    """What the function returns, and the place at which it did so, if that can be told.

    A frame that is held on to still knows its last line. So the profiler is only needed to catch
    the frame as the call begins, and the function itself runs at full speed.
    """
    if sys.getprofile():  # the author's own, which must go on
        return function(argument), None
    caught: list[FrameType] = []

    def catch(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            sys.setprofile(None)
            caught.append(frame)

    sys.setprofile(catch)
    try:
        value = function(argument)
    finally:
        if not caught:
            sys.setprofile(None)
    return value, place_of(caught.pop()) if caught else None
