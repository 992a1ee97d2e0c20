"""The commands of `arena admin` that start, hold and end tournaments."""

from typing import Annotated

from arena.cli.choosing import tournament_number
from arena.cli.commands.admin.calls import MilestoneName, Server, of_milestone, report
from arena.cli.options import Format, GameCount, Json, Opening, Rounds, argument
from arena.tournament.stages import Rules

Id = Annotated[str, argument("ID", "A tournament, like t3.")]


def tournament(
    bots: Annotated[
        list[str] | None,
        argument("NAME", "Entrants and house bots. Default: all that are connected or uploaded."),
    ] = None,
    *,
    format: Format = Rules.format,
    rounds: Rounds = None,
    games: GameCount = None,
    opening: Opening = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Start a tournament on the server."""
    request = {"format": format, "rounds": rounds, "games": games, "opening": opening or 0}
    started = server.call("tournaments", request | {"bots": bots or []})
    report(started, f"Tournament {started['id']} has begun: {started['url']}", as_json)


def final(*, milestone: MilestoneName = None, server: Server, as_json: Json = False) -> None:
    """Start the final among all the entries, as the competition's file describes it."""
    started = server.call(f"final{of_milestone(milestone)}", {})
    report(started, f"The final has begun, as {started['id']}: {started['url']}", as_json)


def pause(tournament: Id, *, server: Server, as_json: Json = False) -> None:
    """Hold a tournament. The games in play go on, and no other starts."""
    _steer(server, tournament, "pause", "is paused", as_json)


def resume(tournament: Id, *, server: Server, as_json: Json = False) -> None:
    """Go on with a tournament that is paused, or that waits for its entrants after a restart."""
    _steer(server, tournament, "resume", "goes on", as_json)


def stop(tournament: Id, *, server: Server, as_json: Json = False) -> None:
    """End a tournament for good, with the games so far."""
    _steer(server, tournament, "stop", "is over", as_json)


def _steer(server: Server, tournament: str, action: str, outcome: str, as_json: bool) -> None:
    link = server.call(f"tournaments/t{tournament_number(tournament)}/{action}", {})
    report(link, f"Tournament {link['id']} {outcome}: {link['url']}", as_json)
