"""A game of Scrabble: its rules, turns, racks, the end, and what each seat may see."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from arena.common.errors import InvalidMove
from arena.common.text import count, quote
from arena.games.base import Drawing, Played, Sheet, State
from arena.games.scrabble import drawing
from arena.games.scrabble.board import (
    PREMIUMS,
    Square,
    check_placement,
    rows_of,
    score_of,
    spelling,
    words_made,
)
from arena.games.scrabble.drawing import GameView, Turn
from arena.games.scrabble.moves import action_of, tiles_to_exchange, tiles_to_lay
from arena.games.scrabble.tiles import RACK_SIZE, VALUES, Bag, tile_for, value_of, without
from arena.games.words import lists


class Rules(NamedTuple):
    """One set of rules: what is hidden, where play starts, and what is checked."""

    check_words: bool = True
    open_racks: bool = True
    start_on_centre: bool = True
    part_exchanges: bool = False


DEFAULT_RULES = "open"
RULES = {
    "open": Rules(),
    "classroom": Rules(check_words=False),
    "standard": Rules(open_racks=False, start_on_centre=False, part_exchanges=True),
}

PASSES_TO_END = 2
IDLE_TURNS_TO_END = 6  # turns in a row that lay no tile, so that endless dumping ends too


class ScrabbleState(State):
    """One game of Scrabble in progress."""

    def __init__(self, rules: Rules, bag: Bag, digest: str) -> None:
        self.rules = rules
        self.mover = 0
        self.scores = [0, 0]
        self.board: dict[Square, str] = {}
        self.racks = [bag.refill(""), bag.refill("")]
        self.turns: list[Turn] = []
        self._bag = bag
        self._digest = digest
        self._adjustments = [0, 0]
        self._passes = 0
        self._idle_turns = 0
        self._revealed = False

    def play(self, move: Any) -> Played:
        return self._apply(move, check_words=self.rules.check_words)

    def replay(self, played: Played) -> None:
        """Apply a logged move. Its words are taken to be in the list; all else is judged anew."""
        self._apply(played.move, check_words=False)

    def why_not(self, move: Any) -> str | None:
        """A clause that says why `play` would refuse a move; None if it would not."""
        try:
            deepcopy(self)._take_turn(move, self.rules.check_words)
        except InvalidMove as reason:
            return str(reason)
        return None

    def reveal(self, moves: Sequence[Played] = ()) -> None:
        self._revealed = True

    def gamestate(self, seat: int) -> dict[str, Any]:
        return {
            "Board": rows_of(self.board),
            "Premiums": list(PREMIUMS),
            "LetterValues": VALUES,
            "Rack": self.racks[seat],
            "OppRack": self._rack_seen_by(seat, 1 - seat),
            "OppRackSize": len(self.racks[1 - seat]),
            "BagSize": len(self._bag),
            "LastMove": self._last_move_seen_by(seat),
            "Passes": self._passes,
            "IdleTurns": self._idle_turns,
            "CheckWords": self.rules.check_words,
            "StartOnCentre": self.rules.start_on_centre,
            "PartExchanges": self.rules.part_exchanges,
            "WordList": self._digest,
        }

    def view(self) -> dict[str, Any]:
        return {
            "board": rows_of(self.board),
            "racks": [self._rack_seen_by(None, owner) for owner in (0, 1)],
            "bag": len(self._bag),
            "last": self._last_move_seen_by(None),
        }

    def draw(self) -> Drawing:
        return drawing.as_text(self._seen_by(None))

    def draw_for(self, seat: int) -> Drawing:
        return drawing.as_text(self._seen_by(seat))

    def svg(self) -> str:
        return drawing.as_svg(self._seen_by(None))

    def sheets(self) -> list[Sheet]:
        return drawing.as_sheets(self._seen_by(None))

    def tell(self, move: Any) -> str:
        turn = self.turns[-1]
        match turn.move["action"]:
            case "play":
                return f"plays {turn.word} for {count(turn.score, 'point')}"
            case "exchange":
                return f"exchanges {count(len(turn.move['tiles']), 'tile')}"
            case "dump":
                return "dumps the rack"
        return "passes" if self.mover is None else "passes; one more pass ends the game"

    def move_seen_by(self, seat: int | None, mover: int, move: Any) -> Any:
        if move["action"] == "exchange" and self._rack_seen_by(seat, mover) is None:
            return {"action": "exchange", "count": len(move["tiles"])}
        return move

    def _apply(self, move: Any, *, check_words: bool) -> Played:
        try:
            turn = self._take_turn(move, check_words)
        except InvalidMove as reason:
            raise InvalidMove(f"You sent {quote(move)}, but {reason}.") from None
        seat, action = turn.seat, turn.move["action"]
        self.turns.append(turn)
        self._passes = self._passes + 1 if action == "pass" else 0
        self._idle_turns = 0 if action == "play" else self._idle_turns + 1
        self.mover = 1 - seat
        stuck = self._passes == PASSES_TO_END or self._idle_turns == IDLE_TURNS_TO_END
        if stuck or not self.racks[seat]:
            self._finish()
        return Played(turn.move)

    def _take_turn(self, move: Any, check_words: bool) -> Turn:
        if self.mover is None:
            raise InvalidMove("the game is over")
        match action_of(move):
            case "play":
                return self._lay(self.mover, move, check_words)
            case "pass":
                return Turn(self.mover, {"action": "pass"})
        return self._exchange(self.mover, move)

    def _lay(self, seat: int, move: dict[str, Any], check_words: bool) -> Turn:
        new = tiles_to_lay(move, self.board, self.racks[seat])
        check_placement(self.board, new, start_on_centre=self.rules.start_on_centre)
        words = words_made(self.board, new)
        if check_words:
            self._check_words([spelling(word).upper() for word in words])
        score = score_of(words, new)
        self.board |= new
        self.scores[seat] += score
        laid = "".join(map(tile_for, new.values()))
        self.racks[seat] = self._bag.refill(without(self.racks[seat], laid))
        tiles = [[x, y, letter] for (x, y), letter in new.items()]
        # It holds all the new tiles. Of a single tile's two words, it is the longer.
        played = next(word for word in words if new.keys() <= word.keys())
        return Turn(seat, {"action": "play", "tiles": tiles}, spelling(played), score)

    def _check_words(self, words: list[str]) -> None:
        lexicon = lists.load(self._digest)
        if unknown := [word for word in words if word not in lexicon]:
            verb = "is" if len(unknown) == 1 else "are"
            raise InvalidMove(f"{' and '.join(unknown)} {verb} not in the word list")

    def _exchange(self, seat: int, move: dict[str, Any]) -> Turn:
        rack = self.racks[seat]
        tiles = rack if move["action"] == "dump" else tiles_to_exchange(move, rack)
        if tiles != rack and not self.rules.part_exchanges:
            raise InvalidMove("these rules allow only dumping the whole rack")
        if len(self._bag) < RACK_SIZE:
            raise InvalidMove(
                f"the bag holds {count(len(self._bag), 'tile')}, and that takes {RACK_SIZE}"
            )
        self.racks[seat] = self._bag.refill(without(rack, tiles))
        self._bag.take_back(tiles)
        if tiles == rack:
            return Turn(seat, {"action": "dump"})
        return Turn(seat, {"action": "exchange", "tiles": tiles})

    def _finish(self) -> None:
        """Score the racks: each loses its own, and one who laid every tile gains the other's."""
        self.mover = None
        for seat, rack in enumerate(self.racks):
            self._adjustments[seat] = -value_of(rack) if rack else value_of(self.racks[1 - seat])
            self.scores[seat] += self._adjustments[seat]

    def _rack_seen_by(self, seat: int | None, owner: int) -> str | None:
        is_open = self.rules.open_racks or self.mover is None or (seat is None and self._revealed)
        return self.racks[owner] if is_open or seat == owner else None

    def _last_move_seen_by(self, seat: int | None) -> Any:
        if not self.turns:
            return None
        return self.move_seen_by(seat, self.turns[-1].seat, self.turns[-1].move)

    def _seen_by(self, seat: int | None) -> GameView:
        racks = [
            self._rack_seen_by(seat, owner) or drawing.FACE_DOWN * len(self.racks[owner])
            for owner in (0, 1)
        ]
        return GameView(
            self.board,
            racks,
            self.scores,
            len(self._bag),
            self.mover,
            self.turns,
            self._adjustments,
        )
