"""`arena new`."""

from pathlib import Path
from typing import Annotated

from arena.authoring.starters import LANGUAGES, write_starter
from arena.cli.options import GameName, argument, option
from arena.cli.terminal import command_line, out
from arena.common.errors import ArenaError
from arena.competition.template import write_competition
from arena.games import DEFAULT_GAME, find_game


def command(
    file: Annotated[
        Path,
        argument(
            "FILE", "What to write: mybot.py, competition.toml, or in another language a folder."
        ),
    ],
    model: Annotated[
        str | None, option("NAME", "Start from alphabeta, mcts or a house bot.", name="--from")
    ] = None,
    game: GameName = None,
    language: Annotated[
        str | None, option("NAME", f"One of {', '.join(LANGUAGES)}. Default: python.")
    ] = None,
) -> None:
    """Write a working bot to start from, or a competition's file."""
    chosen = find_game(game or DEFAULT_GAME)
    if file.suffix.lower() == ".toml":
        if model or language:
            raise ArenaError("--from and --language are for a bot, not for a competition's file.")
        write_competition(file, chosen)
        out.say(f"Wrote {file}. Open it in your editor, then host it:")
        out.say(f"  {command_line('serve', file)}", "bold")
        return
    first, *others = write_starter(file, chosen, language or "python", model)
    beside = f", beside {', '.join(each.name for each in others)}" if others else ""
    out.say(f"Wrote {first}{beside}. Open it in your editor, then try it:")
    bot = file if others else first
    typed = f"./{bot}" if str(bot) in chosen.house_bots else bot
    which = ["--game", chosen.name] if chosen.name != DEFAULT_GAME else []
    for words in (("check", typed), ("match", typed, "greedy")):
        out.say(f"  {command_line(*words, *which)}", "bold")
    if model in chosen.strongest_bots:
        said = f"Most competitions withhold {model}: there, a bot with its code does not count."
        out.say(said, "yellow")
