"""Gamestates that draw themselves in a notebook."""

from collections.abc import Callable
from typing import Any

from arena.common.errors import ArenaError
from arena.common.importing import notebook_shell
from arena.games.dots import Dots, drawing
from arena.games.dots.board import board_of


class Gamestate(dict[str, Any]):
    """A gamestate with a picture. It prints, compares, copies and pickles as a plain dictionary."""

    draw: Callable[[], str] | None = None
    """For a word game, whose gamestate does not hold all that its picture shows."""

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    def _repr_svg_(self) -> str | None:
        return _dots_picture(self) or (self.draw() if self.draw else None)


def _dots_picture(gamestate: dict[Any, Any]) -> str | None:
    """Draw a gamestate of Dots and Boxes as it is now, with its own player as A; or return None."""
    if not {"Dimensions", "Grid", "Squares"} <= gamestate.keys():
        return None
    try:
        board = board_of(*Dots().check_settings({"dots": gamestate["Dimensions"]})["dots"])
        lines, boxes = ([each[-1] for each in gamestate[key]] for key in ("Grid", "Squares"))
        return drawing.as_svg(board, lines, boxes, None)
    except (ArenaError, LookupError, TypeError, ValueError):
        return None


def _picture_of_any(value: dict[Any, Any]) -> Any:
    # IPython asks here about every kind of dictionary, before it asks the dictionary itself.
    own = getattr(type(value), "_repr_svg_", _dots_picture)
    return own(value)


if _shell := notebook_shell():
    # What a bot is given, and what `state_after` returns, is a plain dictionary.
    _shell.display_formatter.formatters["image/svg+xml"].for_type(dict, _picture_of_any)
