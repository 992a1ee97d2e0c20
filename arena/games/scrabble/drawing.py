"""The board, the racks and the latest turns, as text and as SVG."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from arena.common.text import count
from arena.games.base import SEAT_INKS, SEAT_MARKS, Drawing, Ink, Sheet
from arena.games.scrabble.board import CENTRE, EMPTY, PREMIUMS, SIZE, Square, Tiles
from arena.games.scrabble.tiles import BLANK, BOARD_VALUES
from arena.games.words import picture
from arena.games.words.picture import box, label

FACE_DOWN = "#"

_SIGNS = {EMPTY: ".", "d": "'", "t": '"', "D": "-", "T": "="}
_LEGEND = "' \" letter x2, x3   - = word x2, x3"
_SQUARES = {
    EMPTY: ("square", ""),
    "d": ("letter2", "2L"),
    "t": ("letter3", "3L"),
    "D": ("word2", "2W"),
    "T": ("word3", "3W"),
}
_STEP = 32
_MARGIN = 28
_PANEL = 2 * _MARGIN + SIZE * _STEP - 8
_PANEL_WIDTH = 7 * _STEP


class Turn(NamedTuple):
    """One past turn, as it is shown."""

    seat: int
    move: dict[str, Any]
    word: str = ""
    score: int = 0

    @property
    def squares(self) -> list[Square]:
        return [(x, y) for x, y, _ in self.move["tiles"]] if self.word else []

    @property
    def summary(self) -> str:
        if self.move["action"] == "exchange":
            return f"exchanged {count(len(self.move['tiles']), 'tile')}"
        return self.word or ("passed" if self.move["action"] == "pass" else "dumped the rack")


class GameView(NamedTuple):
    """A game as one viewer may see it."""

    board: Tiles
    racks: Sequence[str]
    scores: Sequence[int]
    bag: int
    mover: int | None
    turns: Sequence[Turn]
    adjustments: Sequence[int]

    @property
    def newest(self) -> list[Square]:
        return self.turns[-1].squares if self.turns else []

    def history(self, length: int) -> list[tuple[int, str, str]]:
        """The latest lines of the score sheet: a seat, what it did, and its points."""
        lines = [(t.seat, t.summary, f"{t.score:+}" if t.word else "") for t in self.turns]
        if self.mover is None:
            for seat, points in enumerate(self.adjustments):
                lines.append(
                    (seat, "tiles left" if self.racks[seat] else "went out", f"{points:+}")
                )
        return lines[-length:]


def as_text(view: GameView) -> Drawing:
    def cell(x: int, y: int) -> tuple[str, Ink]:
        if (x, y) in view.newest:
            return f"[{view.board[x, y]}]", "highlight"
        if (x, y) in view.board:
            return f" {view.board[x, y]} ", "plain"
        return f" {'*' if (x, y) == CENTRE else _SIGNS[PREMIUMS[y][x]]} ", "faint"

    rows: Drawing = [[("  " + "".join(f"{x:>3}" for x in range(SIZE)), "faint")]]
    rows += [[(f"{y:>2} ", "faint"), *(cell(x, y) for x in range(SIZE))] for y in range(SIZE)]
    panel: list[tuple[str, Ink]] = [
        (f"{SEAT_MARKS[seat]} {view.scores[seat]:>4}  {' '.join(rack)}", SEAT_INKS[seat])
        for seat, rack in enumerate(view.racks)
    ]
    panel += [(f"{count(view.bag, 'tile')} in the bag", "faint"), ("", "plain")]
    panel += [
        (f"{SEAT_MARKS[seat]} {what:<17}{points:>4}".rstrip(), SEAT_INKS[seat])
        for seat, what, points in view.history(SIZE - len(panel))
    ]
    for row, (text, ink) in zip(rows[1:], panel, strict=False):
        row.append((f"  {text}", ink))
    return [*rows, [(f"    {_LEGEND}", "faint")]]


def as_svg(view: GameView) -> str:
    side, beside = _PANEL - 8, [*_racks(view), *_score_sheet(view)]
    title = "Scrabble board and racks"
    return picture.svg(_PANEL + _PANEL_WIDTH + 20, side, title, _board(view), beside, side)


def as_sheets(view: GameView) -> list[Sheet]:
    sheets = []
    for seat, rack in enumerate(view.racks):
        title, tiles = f"{SEAT_MARKS[seat]}: rack", [(tile, _value(tile)) for tile in rack]
        if FACE_DOWN in rack:
            title, tiles = f"{SEAT_MARKS[seat]}: {count(len(rack), 'tile')}, face down", []
        elif view.mover is None:
            _, what, points = view.history(2)[seat]
            title = f"{SEAT_MARKS[seat]}: {what}, {points}"
        sheets.append(Sheet(title, tiles, seat))
    return [*sheets, Sheet(f"{count(view.bag, 'tile')} in the bag", is_faint=True)]


def _value(tile: str) -> str:
    return "" if tile in (FACE_DOWN, BLANK) else str(BOARD_VALUES[tile])


def _board(view: GameView) -> list[str]:
    parts = []
    for number in range(SIZE):
        middle = _MARGIN + (number + 0.5) * _STEP
        parts += [label(str(number), x, y, 11, "faint") for x, y in ((middle, 16), (15, middle))]
    for x, y in ((x, y) for y in range(SIZE) for x in range(SIZE)):
        left, top = _MARGIN + x * _STEP, _MARGIN + y * _STEP
        if (x, y) in view.board:
            edge = SEAT_INKS[view.turns[-1].seat] if (x, y) in view.newest else ""
            parts.append(_tile(view.board[x, y], left, top, edge))
            continue
        fill, text = _SQUARES[PREMIUMS[y][x]]
        parts.append(box(left + 1, top + 1, _STEP - 2, _STEP - 2, fill, 3))
        if text:
            text, size = ("\u2605", 18) if (x, y) == CENTRE else (text, 12)
            parts.append(label(text, left + _STEP / 2, top + _STEP / 2, size, "premium"))
    return parts


def _racks(view: GameView) -> list[str]:
    parts = []
    for seat, rack in enumerate(view.racks):
        top = _MARGIN + 10 + seat * 76
        heading = f"{SEAT_MARKS[seat]}: {count(view.scores[seat], 'point')}"
        parts.append(label(heading, _PANEL, top, 17, SEAT_INKS[seat], anchor="start", bold=True))
        if seat == view.mover:
            parts.append(label("to move", _PANEL + _PANEL_WIDTH, top, 12, "faint", anchor="end"))
        parts += [_tile(tile, _PANEL + place * _STEP, top + 16) for place, tile in enumerate(rack)]
    bag = f"{count(view.bag, 'tile')} in the bag"
    return [*parts, label(bag, _PANEL, 186, 13, "faint", anchor="start")]


def _score_sheet(view: GameView) -> list[str]:
    parts = []
    for line, (seat, what, points) in enumerate(view.history(SIZE)):
        y, paint = 220 + line * 20, SEAT_INKS[seat]
        parts += [
            label(SEAT_MARKS[seat], _PANEL, y, 13, paint, anchor="start", bold=True),
            label(what, _PANEL + 20, y, 13, anchor="start"),
            label(points, _PANEL + _PANEL_WIDTH, y, 13, paint, anchor="end"),
        ]
    return parts


def _tile(letter: str, left: int, top: int, edge: str = "") -> str:
    fill = "tile-back" if letter == FACE_DOWN else "tile"
    tile = box(left + 1, top + 1, _STEP - 2, _STEP - 2, fill, 4, edge)
    if letter in (FACE_DOWN, BLANK):
        return tile
    tile += label(letter, left + _STEP / 2 - 2, top + _STEP / 2 - 1, 20, "tile-ink", bold=True)
    if value := BOARD_VALUES[letter]:
        tile += label(str(value), left + _STEP - 3, top + _STEP - 7, 8, "tile-ink", anchor="end")
    return tile
