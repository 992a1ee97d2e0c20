"""How much of a team's bot is the code of a house bot. It reads the code, and never runs it."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from arena.common.text import shorten
from arena.games import GAMES
from arena.games.base import Game, HouseBot
from arena.packages.capped import TooLarge, capped
from arena.packages.inspection import Code, outline_of
from arena.packages.ownership import owned_files, size_of
from arena.packages.source import BotSource, house_file
from arena.packages.submissions import is_python_file
from arena.similarity.sources import name_of
from arena.similarity.statements import Shape, read_shapes, shapes_by_function

_SHORTEST_FUNCTION = 25
"""In tokens, as all amounts of code are here. A shorter one is an idiom."""
_MOST_OF_A_FUNCTION = 0.7
_ENOUGH = 200
"""So much of a house bot makes a copy, whatever else is around it."""
_MOST_OF_A_BOT, _SHORTEST_BOT = 0.9, 40
"""A small house bot must be there nearly whole. The smallest can hardly be written otherwise."""
_OTHER_FILES_BYTES = 4 * 2**20
"""How much is read beside the modules that a bot is seen to import."""
_HINT = re.compile(r"^ *# {6,}(.*)", re.MULTILINE)
"""A line of code in a starter's comments."""
_SHORTCUTS = {"arena.solve": "arena.solver"}

Functions = list[set[Shape]]


@dataclass(frozen=True)
class Copy:
    """A house bot whose code a team's bot has."""

    bot: str
    share: float
    """The part of the team's own code that is the house bot's, from 0 to 1."""
    taken: float
    """The part of the house bot's code that the team has."""
    files: list[str]
    is_import: bool = False
    """Whether the files import it instead. Then it has no `share`, and all is `taken`."""

    @property
    def sentence(self) -> str:
        files = shorten(", ".join(self.files), 200)
        if self.is_import:
            return f"It imports the house bot {self.bot} (in {files})."
        return (
            f"{self.share:.0%} of its code is that of the house bot {self.bot}, "
            f"and it has {self.taken:.0%} of that bot (in {files})."
        )


def notice_of(copies: Sequence[Copy], *, is_cleared: bool) -> str | None:
    """Return what a team and the organiser are told about copies of withheld bots, if any."""
    held = "That code is withheld, so it earns nothing until the organiser clears it."
    verdict = "The organiser has cleared it." if is_cleared else held
    return " ".join([*(each.sentence for each in copies), verdict]) if copies else None


def to_json(copies: Iterable[Copy]) -> str:
    return json.dumps(list(map(asdict, copies)))


def from_json(stored: str | None, withheld: Collection[str]) -> list[Copy]:
    return [Copy(**each) for each in json.loads(stored or "[]") if each["bot"] in withheld]


def copies_of(bot: BotSource, game: Game) -> list[Copy]:
    """Return the house bots that a team's bot has copied, withheld or not. Blocks."""
    paths, room = _modules_of(bot), _OTHER_FILES_BYTES
    # Any file may be run with `exec`. If there is too much, the small ones are likeliest code.
    for path in sorted(set(owned_files(bot)).difference(paths), key=size_of):
        if (room := room - size_of(path)) >= 0:
            paths.append(path)
    files = {}
    for path in paths:
        with suppress(TooLarge):  # beside its main file, such a module keeps a bot from loading
            files[name_of(path, bot)] = capped(read_shapes, path, size=size_of(path))
    return copies_in(files, game)


def imports_of(bot: BotSource, game: Game) -> list[Copy]:
    """Return the house bots that a team's bot imports. Only the sandbox would stop it. Blocks."""
    named = {name_of(path, bot): _modules_named_in(path) for path in _modules_of(bot)}
    found = []
    for name, house_bot in game.house_bots.items():
        modules = (house_bot.module, *house_bot.own_modules)
        if files := sorted(file for file in named if not named[file].isdisjoint(modules)):
            found.append(Copy(name, 0, 1, files, is_import=True))
    return found


def copies_in(files: Mapping[str, Functions], game: Game) -> list[Copy]:
    """Return the house bots that are copied in some files, which are given by their names."""
    own = _all(each for functions in files.values() for each in functions) - _given(game)
    copies = []
    for name, house_bot in game.house_bots.items():
        every = [each - _given(game) for each in _read(*_files_of(house_bot))]
        originals = [each for each in every if _size(each) >= _SHORTEST_FUNCTION]
        found = {file: _copied(originals, functions) for file, functions in files.items()}
        whole, taken = _size(_all(originals)), _size(_all(found.values()))
        if taken >= min(_ENOUGH, max(_MOST_OF_A_BOT * whole, _SHORTEST_BOT)):
            share = _size(own & _all(every)) / _size(own)
            where = sorted(file for file, shapes in found.items() if shapes)
            copies.append(Copy(name, round(share, 2), round(taken / whole, 2), where))
    return copies


def _copied(originals: Functions, functions: Functions) -> set[Shape]:
    """Return what one of the functions has of each original, where that is most of it."""
    anywhere, copied = _all(functions), set[Shape]()
    for original in originals:
        least = _MOST_OF_A_FUNCTION * _size(original)
        if _size(original & anywhere) >= least:
            best = max((original & each for each in functions), key=_size)
            copied |= best if _size(best) >= least else set()
    return copied


def _modules_of(bot: BotSource) -> list[Path]:
    """Return the Python files that a bot plays with, as far as its code tells."""
    python = list(filter(is_python_file, owned_files(bot)))
    if bot.entry is None:
        return python
    code = Code(bot.entry, python)
    return [*code.beside, *code.further]


def _modules_named_in(path: Path) -> set[str]:
    """Return each module that a file imports or quotes, with the packages that it is in."""
    outline = outline_of(path)
    imported = [(*each.module, each.taken or "") for each in outline.imports if not each.level]
    dotted = [*imported, *outline.attributes, *(text.split(".") for text in outline.strings)]
    names = {".".join(parts[:length]) for parts in dotted for length in (2, 3)}
    return {_SHORTCUTS.get(name, name) for name in names}


@cache
def _given(game: Game) -> set[Shape]:
    """Return the shapes in the helpers and starters: all of `bots` that is no house bot's."""
    bots = [bot for each in GAMES.values() for bot in each.house_bots.values()]
    of_house_bots = {path for bot in bots for path in _files_of(bot)}
    helpers = set(house_file("bots.helpers").parent.rglob("*.py")) - of_house_bots
    hints = "\n".join(_HINT.findall(house_file(game.starter).read_text("utf-8")))
    return _all([*_read(*sorted(helpers)), *shapes_by_function(hints)])


def _files_of(bot: HouseBot) -> Iterator[Path]:
    for path in map(house_file, (bot.module, *bot.own_modules)):
        yield from [path] if path.exists() else sorted(path.with_suffix("").rglob("*.py"))


@cache
def _read(*own_files: Path) -> Functions:
    return [each for path in own_files for each in read_shapes(path)]


def _all(functions: Iterable[set[Shape]]) -> set[Shape]:
    return set[Shape]().union(*functions)


def _size(shapes: set[Shape]) -> int:
    return sum(map(len, shapes))
