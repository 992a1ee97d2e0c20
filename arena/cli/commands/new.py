"""`arena new`."""

from pathlib import Path
from typing import Annotated

import typer

from arena.cli.options import option
from arena.cli.terminal import command_line, line, out
from arena.errors import ArenaError
from arena.files import cannot
from arena.games import DEFAULT_GAME, GAMES, find_game
from arena.games.base import Game
from arena.runner.source import house_file
from arena.text import quote, suggestion


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write, like mybot.py.")],
    house_bot: Annotated[
        str | None, typer.Option("--from", metavar="NAME", help="Start from this house bot.")
    ] = None,
    game: Annotated[
        str | None, option("NAME", f"One of {', '.join(GAMES)}. Default: {DEFAULT_GAME}.")
    ] = None,
) -> None:
    """Write a working bot to start from."""
    chosen = find_game(game or DEFAULT_GAME)
    text = house_file(_module(chosen, house_bot)).read_text(encoding="utf-8")
    file = _with_suffix(file)
    try:
        if not file.parent.exists():
            file.parent.mkdir(parents=True)
        with file.open("x", encoding="utf-8") as written:
            written.write(text)
    except FileExistsError:
        raise ArenaError(
            f"{file} exists already, and is left alone. Choose another name."
        ) from None
    except OSError as error:
        raise ArenaError(cannot("write", file, error)) from error
    which = ["--game", chosen.name] if chosen.name != DEFAULT_GAME else []
    out.print(line(f"Wrote {file}. Open it in your editor, then try it:"))
    for words in (("check", file), ("match", file, "greedy")):
        out.print(line(f"  {command_line(*words, *which)}", "bold"))


def _module(game: Game, house_bot: str | None) -> str:
    if house_bot is None:
        return game.starter
    if house_bot not in game.house_bots:
        hint = suggestion(house_bot, game.house_bots)
        raise ArenaError(f"{game.title} has no house bot {quote(house_bot)}. {hint}")
    return game.house_bots[house_bot].module


def _with_suffix(file: Path) -> Path:
    if file.suffix.lower() == ".py":
        return file
    if file.suffix or file.name in ("", ".."):
        raise ArenaError(f"{file} is no name for a Python file. End it in .py, like mybot.py.")
    return file.with_suffix(".py")
