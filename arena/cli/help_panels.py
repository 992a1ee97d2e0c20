"""Sorts a command's options into the panels of its `--help`.

An option goes by its name, so that it stands in the same panel in every command. One that is not
listed here stays at the top with the command's own, unless its declaration names a panel.
"""

from typing import Any

WORD_GAMES = "Word games"
PANELS = {
    "Game": ("--game", "--boxes", "--dots", "--opening", "--openings", "--seed"),
    "Clock": ("--move-time", "--move-time-of", "--grace", "--start-time"),
    "Server": ("--host", "--port", "--url", "--public-url", "--tls-cert", "--tls-key"),
    "Backups": ("--backups", "--keep-backups"),
    "Store and output": ("--db", "--log", "--show-output", "--json"),
    "Running": ("--concurrency", "--cluster", "--install", "--token-limit"),
    "Sandbox": ("--sandbox", "--no-sandbox", "--memory", "--cores", "--ponder", "--withhold"),
}
MOST_IN_A_PANEL = 10

_PANEL_OF = {name: panel for panel, names in PANELS.items() for name in names}
_RANK_OF = {name: rank for rank, name in enumerate(_PANEL_OF)}


def arrange(command: Any) -> None:
    """Lay out the help of a typer command, and of its subcommands."""
    for parameter in command.get_params(command.context_class(command)):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""  # typer writes `<bool>`, as if a flag took a value
    options = [each for each in command.params if each.param_type_name == "option"]
    if len(options) > MOST_IN_A_PANEL:
        for each in options:
            each.rich_help_panel = each.rich_help_panel or _PANEL_OF.get(each.opts[0])
        command.params.sort(key=_place)
    for subcommand in getattr(command, "commands", {}).values():
        arrange(subcommand)


def _place(parameter: Any) -> int:
    """A parameter's rank: the command's own come first, and the word games' last."""
    if parameter.rich_help_panel == WORD_GAMES:
        return len(_RANK_OF)
    return _RANK_OF.get(parameter.opts[0], -1) if parameter.rich_help_panel in PANELS else -1
