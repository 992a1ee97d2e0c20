"""Which tournament or game a `LOG` or `ID` argument means."""

from collections.abc import Sequence
from typing import Annotated

from arena.cli.options import argument
from arena.cli.terminal import command_line
from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.tournament.chosen_games import Games, parse_id

TournamentId = Annotated[
    str | None, argument("ID", "A tournament or match, like t3. Default: the latest.")
]
LogOrId = Annotated[
    str | None,
    argument(
        "LOG | ID",
        "A match log, a game like 17, or a tournament like t3. Default: the latest game.",
    ),
]


def tournament_number(text: str | None) -> int | None:
    if text is None:
        return None
    match parse_id(text):
        case ("tournament", number):
            return number
        case ("game", number):
            raise ArenaError(f"{number} is a game's ID. For a tournament, write t{number}.")
    raise ArenaError(f"{quote(text)} is no tournament's ID. Write one like t3.")


def command_for(games: Games, words: Sequence[object], position: int, *options: object) -> str:
    """A command that takes one of these games after `words`."""
    if games.store:
        return command_line(*words, games.load(position).id, *options, db=games.store.location)
    return command_line(*words, games.name, "--index", position + 1, *options)
