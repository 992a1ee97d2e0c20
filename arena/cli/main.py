"""The `arena` command: finds the subcommand, and turns errors into one line and an exit status."""

import io
import os
import sys
import warnings
from collections.abc import Container
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from arena.cli import help_panels
from arena.cli.shell import expand_patterns
from arena.common.errors import ArenaError
from arena.common.importing import long_lived
from arena.common.locations import without_passwords
from arena.common.text import one_line

# Each is a module of `commands` with a `command` function, or a typer `app` of subcommands.
# Its panel and line in `arena --help` stand here, so that the list imports none of them.
COMMANDS = {
    "tournament": ("Play", "Play a tournament and print its standings."),
    "match": ("Play", "Play two bots against each other."),
    "resume": ("Play", "Play the games that an interrupted tournament or match is missing."),
    "play": ("Play", "Play a bot yourself, in the terminal."),
    "new": ("Write a bot", "Write a working bot to start from, or a competition's file."),
    "check": (
        "Write a bot",
        "Try a bot in both seats and on several boards, and say what goes wrong.",
    ),
    "compare": ("Write a bot", "Play two bots until it is clear which is stronger."),
    "league": (
        "Write a bot",
        "Rate all versions of your bots, and play where their order is least sure.",
    ),
    "debug": ("Write a bot", "Put a bot back at its crash or losing move, where a debugger works."),
    "puzzles": ("Write a bot", "Score a bot on solved positions, and show what it missed."),
    "tune": ("Write a bot", "Search for the best values of a bot's parameters."),
    "results": ("Look back", "Show or export the standings of a tournament or match."),
    "replay": ("Look back", "Step through a game from a match log or the store."),
    "analyze": (
        "Look back",
        "Judge each move against perfect play, and name the one that lost the game.",
    ),
    "export": ("Look back", "Write stored games as a match log, or as training data for numpy."),
    "similar": ("Look back", "Rank the pairs of a class's bots by the code that they share."),
    "serve": (
        "Host",
        "Host a competition: a ladder and tournaments for remote bots, and a site to watch them.",
    ),
    "connect": ("Host", "Play a bot of yours on a server."),
    "submit": ("Host", "Hand in a bot of yours to a server, and get a receipt."),
    "admin": ("Host", "Run a hosted competition: its entrants and tournaments."),
    "grade": ("Host", "Mark a class by the rubric in a competition's file."),
    "handout": (
        "Host",
        "Write what students get: the rules, the rubric without its secrets, and a starter.",
    ),
    "doctor": ("Host", "Check that this machine is fit to be a server, and say how to mend it."),
    "backup": ("Host", "Copy a store with its settings and secrets, even while it is served."),
    "copy": ("Host", "Copy a store between SQLite and PostgreSQL, and check it game by game."),
    "publish": ("Host", "Write a competition's public site as static files."),
    "cluster-key": (
        "Host",
        "Make the key with which a Dask cluster encrypts its traffic and keeps others out.",
    ),
    "boggle": ("Word games", "Shake a Boggle board, or find every word on one."),
    "wordsearch": ("Word games", "Make a word search puzzle that holds every one of the words."),
}

BAD_INPUT = 2
INTERRUPTED = 130


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    warnings.showwarning = _show_warning
    arguments = sys.argv[1:] or ["--help"]
    if sys.platform == "win32":
        arguments = expand_patterns(arguments)
    wanted = [word for word in arguments if not word.startswith("-")][:1]
    try:
        with long_lived():
            command = typer.main.get_command(build_app(wanted))
        help_panels.arrange(command)
        status = command(arguments, prog_name="arena", standalone_mode=False)
        sys.stdout.flush()
    except ArenaError as error:
        status = _fail(str(error))
    except typer.TyperException as error:
        typed = f"arena {arguments[0]}" if arguments[0] in COMMANDS else "arena"
        status = _fail(f"{_as_sentence(error.format_message())} See: {typed} --help")
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    sys.exit(status or 0)


def build_app(wanted: Container[str] = COMMANDS) -> typer.Typer:
    """Make the command line. Only the wanted commands are imported; the others are just listed."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_arena)
    for name, (panel, summary) in COMMANDS.items():
        if name not in wanted:
            app.command(name, rich_help_panel=panel, help=summary)(lambda: None)
            continue
        module = import_module(f"arena.cli.commands.{name.replace('-', '_')}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, rich_help_panel=panel)
        else:
            app.command(name, rich_help_panel=panel)(module.command)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version  # slow to import

        print(f"Dots Arena {version('dots-arena')}")
        raise typer.Exit


def _arena(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Dots Arena: tournaments for Dots-and-Boxes bots. Try: arena tournament"""


def _as_sentence(message: str) -> str:
    return message if message.endswith((".", "?", ")")) else f"{message}."


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"Warning: {one_line(str(message))}", file=sys.stderr)


def _fail(message: str) -> int:
    print(f"Error: {one_line(without_passwords(message))}", file=sys.stderr)
    return BAD_INPUT
