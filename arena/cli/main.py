"""The `arena` command: finds the subcommand, and turns errors into one line and an exit status."""

import io
import os
import sys
from importlib import import_module
from importlib.metadata import version
from typing import Annotated, Any, NoReturn

import typer

from arena.errors import ArenaError
from arena.text import one_line

# Each is a module of `commands` with a `command` function, or a typer `app` of subcommands.
COMMANDS = {
    "tournament": "Play",
    "match": "Play",
    "resume": "Play",
    "play": "Play",
    "new": "Write a bot",
    "check": "Write a bot",
    "compare": "Write a bot",
    "results": "Look back",
    "replay": "Look back",
    "analyze": "Look back",
    "export": "Look back",
    "serve": "Host",
    "connect": "Host",
    "admin": "Host",
    "boggle": "Word games",
    "wordsearch": "Word games",
}

BAD_INPUT = 2
INTERRUPTED = 130


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    arguments = sys.argv[1:] or ["--help"]
    try:
        command = typer.main.get_command(build_app(arguments[0]))
        _blank_flag_values(command)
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


def build_app(wanted: str | None = None) -> typer.Typer:
    """With only the wanted command if there is such a one, so that the others cost no imports."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_arena)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module = import_module(f"arena.cli.commands.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, rich_help_panel=COMMANDS[name])
        else:
            app.command(name, rich_help_panel=COMMANDS[name])(module.command)
    return app


def _blank_flag_values(command: Any) -> None:
    """typer's help writes `<bool>` after a flag, as if it took a value."""
    for parameter in command.get_params(command.context_class(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    for subcommand in getattr(command, "commands", {}).values():
        _blank_flag_values(subcommand)


def _show_version(wanted: bool) -> None:
    if wanted:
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


def _fail(message: str) -> int:
    print(f"Error: {one_line(message)}", file=sys.stderr)
    return BAD_INPUT
