"""`arena admin`."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import typer
from rich import box
from rich.table import Table

from arena import user_config
from arena.cli.choosing import tournament_number
from arena.cli.options import Format, Games, Json, Opening, Rounds, option, with_groups
from arena.cli.terminal import DEFAULT_STORE, line, out, print_json
from arena.client.remote import Remote
from arena.errors import ArenaError
from arena.tournament.stages import Rules

app = typer.Typer(
    help="Run a hosted competition: its entrants and tournaments.", no_args_is_help=True
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The entrant.")]


@dataclass
class Server:
    db: Annotated[
        Path | None, option("FILE", "The store of a server on this machine. Default: arena.db.")
    ] = None
    url: Annotated[
        str | None,
        option("URL", f"A server elsewhere, with its secret in {user_config.SECRET_VARIABLE}."),
    ] = None

    def keys(self) -> user_config.ServerKeys:
        store = self.db or DEFAULT_STORE
        if keys := user_config.read_keys(store):
            return keys
        raise ArenaError(
            f"You have not served {store}. Name the server's store with --db, "
            f"or give --url and set {user_config.SECRET_VARIABLE}."
        )

    def call(self, path: str, body: Any = None) -> Any:
        secret = os.environ.get(user_config.SECRET_VARIABLE, "").strip()
        remote = Remote.parse(self.url or self.keys().url)
        if not (secret.isascii() and secret.isprintable()):
            raise ArenaError(
                f"{user_config.SECRET_VARIABLE} holds no server's secret. Copy it again."
            )
        if not secret:
            # The secret of one server is never sent to another.
            if remote.key != Remote.parse(self.keys().url).key:
                raise ArenaError(
                    f"Set {user_config.SECRET_VARIABLE} to the secret of {remote.url}."
                )
            secret = self.keys().secret
        return remote.call(f"/api/admin/{path}", body, secret)

    def act_on(self, name: str, action: str) -> Any:
        return self.call(f"entrants/{quote(name, safe='', errors='replace')}/{action}", {})


@app.command("list")
@with_groups
def list_entrants(*, server: Server, as_json: Json = False) -> None:
    """List the entrants."""
    found = server.call("entrants")
    if as_json:
        print_json(found)
        return
    table = Table(
        "Name", "Status", "Version", "Rating", "Registered", box=box.SIMPLE_HEAD, show_edge=False
    )
    for each in found["entrants"]:
        rating = "" if each["rating"] is None else f"{each['rating']:.0f}"
        cells = (
            each["name"],
            _status(each),
            each["version"] or "",
            rating,
            each["registered_at"][:10],
        )
        table.add_row(*map(line, cells))
    out.print(table if found["entrants"] else line("Nobody has registered yet."))
    if found["running"]:
        out.print(line(f"Being played: {', '.join(found['running'])}"))


@app.command()
@with_groups
def ban(name: Name, *, server: Server, as_json: Json = False) -> None:
    """Turn an entrant out, and take it off the leaderboard."""
    entrant = server.act_on(name, "ban")
    _report(entrant, f"{entrant['name']} is banned.", as_json)


@app.command()
@with_groups
def unban(name: Name, *, server: Server, as_json: Json = False) -> None:
    """Let a banned entrant back in."""
    entrant = server.act_on(name, "unban")
    _report(entrant, f"{entrant['name']} may play again.", as_json)


@app.command()
@with_groups
def reset(name: Name, *, server: Server, as_json: Json = False) -> None:
    """Give an entrant a new token, in place of a lost or stolen one."""
    new = server.act_on(name, "reset")
    _report(
        new, f"The new token of {new['name']}, for --token or the site: {new['token']}", as_json
    )


@app.command()
@with_groups
def tournament(
    bots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME",
            help="Entrants and house bots. Default: all that are connected or uploaded.",
            show_default=False,
        ),
    ] = None,
    *,
    format: Format = Rules.format,
    rounds: Rounds = None,
    games: Games = None,
    opening: Opening = None,
    server: Server,
    as_json: Json = False,
) -> None:
    """Start a tournament on the server."""
    request = {"format": format, "rounds": rounds, "games": games, "opening": opening or 0}
    started = server.call("tournaments", request | {"bots": bots or []})
    _report(started, f"Tournament {started['id']} has begun: {started['url']}", as_json)


@app.command()
@with_groups
def stop(
    tournament: Annotated[str, typer.Argument(metavar="ID", help="A tournament, like t3.")],
    *,
    server: Server,
    as_json: Json = False,
) -> None:
    """End a tournament for good, with the games so far."""
    stopped = server.call(f"tournaments/t{tournament_number(tournament)}/stop", {})
    _report(stopped, f"Tournament {stopped['id']} is over: {stopped['url']}", as_json)


@app.command()
def secret(
    db: Annotated[Path, option("FILE", "The server's store. Default: arena.db.")] = DEFAULT_STORE,
) -> None:
    """Print the organiser's secret, for the site's organiser page."""
    print(Server(db).keys().secret)


def _status(entrant: dict[str, Any]) -> str:
    if entrant["banned"]:
        return "banned"
    states = ["connected"] * bool(entrant["connections"]) + ["uploaded"] * entrant["uploaded"]
    return ", ".join(states) or "away"


def _report(document: Any, sentence: str, as_json: bool) -> None:
    if as_json:
        print_json(document)
    else:
        out.print(line(sentence), soft_wrap=True)
