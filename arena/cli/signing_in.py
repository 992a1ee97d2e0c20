"""Finding out which team a command acts for on a server, for `connect` and `submit`."""

import re
import unicodedata
from contextlib import suppress
from urllib.parse import parse_qs

from pydantic import ValidationError

from arena.cli.terminal import err
from arena.client.remote import Remote
from arena.client.tokens import Tokens, remembered_names
from arena.common.errors import ArenaError
from arena.common.text import without_accents
from arena.competition.people.teams import MAX_NAME_LENGTH, is_reserved
from arena.protocol.refusal import Refusal
from arena.web.about import About


def about(remote: Remote) -> About:
    try:
        return About.model_validate(remote.call("/api/server"))
    except ValidationError:
        said = "is not a Dots Arena server, or is one of release 1. Check the address."
        raise ArenaError(f"{remote.url} {said}") from None


def token_in(remote: Remote, url: str) -> str | None:
    """The token that goes with an invitation's link. The link's own ends with a sign-out."""
    link = parse_qs(url.strip().partition("#")[2]).get("token", [None])[0]
    if link and link.isascii() and link.isprintable():
        with suppress(Refusal):  # release 2 has no such route, and `sign_in` explains any other
            return str(remote.call("/api/me/token", {}, link)["token"])
    return link


def entered_name(name: str) -> str:
    """A file's name as a server takes it."""
    plain = without_accents(unicodedata.normalize("NFKD", name))
    plain = re.sub(r"[^A-Za-z0-9_.-]+", "-", plain).strip(".-")
    if not plain:
        raise ArenaError(f"A server takes no name like {name}. Rename the bot with NAME=BOT.")
    return (f"my-{plain}" if is_reserved(plain) else plain)[:MAX_NAME_LENGTH]


def sign_in(
    remote: Remote, server: About, name: str, token: str | None, join_code: str | None
) -> tuple[str, str]:
    """A team and its token: the one that is given, or one that is remembered, or a new one."""
    if token:
        if not (team := _holder(remote, token := token.strip())):
            raise ArenaError("The server knows no such token. Copy it again, or ask the organiser.")
        Tokens(remote, team).keep(token)
        return team, token
    if known := _remembered(remote, name):
        return known
    if server.has_roster:  # where a team is not named after its bot's file
        teams = dict(filter(None, (_remembered(remote, each) for each in remembered_names(remote))))
        if len(teams) == 1:
            return teams.popitem()
        raise ArenaError(
            f"You have tokens for {' and '.join(teams)}. Say which, with NAME=BOT."
            if teams
            else f"Only invited teams enter {server.name}. Give your invitation's link as the URL, "
            "or make a key on the site's page Team and give that as --token."
        )
    return name, _register(remote, name, join_code)


def _remembered(remote: Remote, name: str) -> tuple[str, str] | None:
    for token in Tokens(remote, name).read():
        try:
            if team := _holder(remote, token):
                return team, token
        except Refusal as refusal:
            if refusal.code != "not_offered":  # of another competition there
                raise
    return None


def _holder(remote: Remote, token: str) -> str | None:
    try:
        is_sendable = token.isascii() and token.isprintable()
        me = remote.call("/api/me", None, token) if is_sendable else None
    except Refusal as refusal:
        if refusal.code != "bad_token":
            raise
        return None
    if me and me["name"] is None:
        raise Refusal("not_offered", f"You are in no team yet. Open {remote.url}/team for that.")
    return me and str(me["name"])


def _register(remote: Remote, name: str, join_code: str | None) -> str:
    tokens = Tokens(remote, name)
    tokens.check_writable()
    try:
        token: str = remote.call("/api/bots", {"name": name, "join_code": join_code})["token"]
    except Refusal as refusal:
        remedies = {
            "bad_join_code": " Give it with --join-code.",
            "name_taken": " Use NAME=BOT for the one, or --token for the other.",
        }
        raise ArenaError(f"{refusal}{remedies.get(refusal.code, '')}") from None
    tokens.keep(token)
    err.say(f"Registered {name}. Its token is in {tokens.path}", soft_wrap=True)
    return token
