"""Word search for a person at a keyboard."""

from typing import Any

from arena.common.errors import InvalidMove
from arena.common.text import count, nearest, quote
from arena.games.base import Drawing, Guide, Reply, split_typed
from arena.games.words.picture import paragraph
from arena.games.wordsearch.drawing import numbered_grid
from arena.games.wordsearch.puzzle import Cell, Place, places_of
from arena.games.wordsearch.state import WordSearchState

_FORMS = "Type a word and where it starts, like CAT 3 0, or its two ends, like 3 0 5 0."


class WordSearchGuide(Guide[WordSearchState]):
    """Checks each answer that a person types, and gathers the right ones."""

    opponent = "greedy"
    gathers = True
    help = (
        "The words run in any of eight directions. Each that you find is a point.",
        "A cell is X Y: its number along the top, then its number down the side.",
        _FORMS,
    )

    def __init__(self, state: WordSearchState, seat: int) -> None:
        super().__init__(state, seat)
        self._found: dict[str, Place] = {}

    def draw(self) -> Drawing:
        heading = f"{len(self._missing)} to find:"
        grid = numbered_grid(self._grid, self._found.values())
        return [*grid, *paragraph(heading, self._missing, "plain")]

    def read(self, line: str) -> Reply:
        place = self._place_meant(line)
        if place.word in self._found:
            raise InvalidMove(f"You have {place.word} already.")
        self._found[place.word] = place
        verdict: Drawing = [[(f"{place.word} is right.", "highlight")]]
        if self._missing:
            return Reply(shown=verdict + self.draw())
        return Reply(self.gathered(), verdict)

    def gathered(self) -> list[dict[str, Any]]:
        return [place.as_json() for place in self._found.values()]

    def debrief(self) -> Drawing:
        if not self._missing:
            return [[("You found every word.", "highlight")]]
        places = [places_of(word, self._grid)[0] for word in self._missing]
        heading = f"Where to find the {count(len(places), 'word')} that you missed:"
        key: Drawing = [[(f"  {place.in_words()}", "plain")] for place in places]
        return [[(heading, "highlight")], *key]

    @property
    def _grid(self) -> list[str]:
        return list(self.state.gamestate(self.seat)["Grid"])

    @property
    def _words(self) -> list[str]:
        return list(self.state.gamestate(self.seat)["Words"])

    @property
    def _missing(self) -> list[str]:
        return [word for word in self._words if word not in self._found]

    def _place_meant(self, line: str) -> Place:
        numbers, words = split_typed(line)
        words = [word.upper() for word in words if word.lower() != "to"]
        if len(words) > 1 or len(numbers) not in ((2, 4) if words else (4,)):
            raise InvalidMove(f"{quote(line)} does not say where a word is. {_FORMS}")
        cells = list(zip(numbers[::2], numbers[1::2], strict=True))
        size = len(self._grid)
        if not all(0 <= number < size for number in numbers):
            raise InvalidMove(f"That is off the grid: X and Y run from 0 to {size - 1}.")
        if words and words[0] not in self._words:
            meant = nearest(words[0], map(str.lower, self._words))
            hint = f" Did you mean {meant.upper()}?" if meant else ""
            raise InvalidMove(f"{quote(words[0])} is not one of the hidden words.{hint}")
        return self._place_ending_at(cells, words or self._words)

    def _place_ending_at(self, cells: list[Cell], words: list[str]) -> Place:
        """Find the named word with an end at each cell. One end is enough, and either will do."""
        places = [place for word in words for place in places_of(word, self._grid)]

        def ending_at(ends: list[Cell]) -> list[Place]:
            return [place for place in places if {place.start, place.end} >= set(ends)]

        if len(set(cells)) == len(cells) and (matches := ending_at(cells)):
            return min(matches, key=lambda place: place.word in self._found)
        where = " to ".join(f"{x} {y}" for x, y in cells)
        subject = f"{words[0]} does not" if len(words) == 1 else "None of the words"
        verb = "start at" if len(cells) == 1 else "run from" if len(words) == 1 else "runs from"
        is_swapped = len(set(cells)) == len(cells) and ending_at([(y, x) for x, y in cells])
        hint = " X, the number along the top, comes first." if is_swapped else ""
        raise InvalidMove(f"{subject} {verb} {where}.{hint}")
