"""`arena match`."""

from typing import Annotated

from arena.cli import playing
from arena.cli.options import BotArgument, Json, argument, with_groups
from arena.tournament.starting import MatchOptions


@with_groups
def command(
    bot: BotArgument,
    opponent: Annotated[str, argument("OPPONENT", "Another, or the same.")],
    *,
    options: MatchOptions,
    as_json: Json = False,
) -> None:
    """Play two bots against each other."""
    playing.play_new(options.plan(bot, opponent), options, as_json)
