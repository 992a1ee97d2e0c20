"""`arena admin`: the organiser's calls to a running server."""

import typer

from arena.cli.commands.admin import course, entrants, log, tournaments

app = typer.Typer(
    help="Run a hosted competition: its entrants and tournaments.", no_args_is_help=True
)
for group in (entrants, course, tournaments, log):
    app.registered_commands += group.app.registered_commands
