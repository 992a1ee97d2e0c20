"""The teams that have registered: their names, tokens and bans."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.games import GAMES
from arena.protocol.refusal import Refusal
from arena.storage.rows import Team
from arena.storage.store import Store
from arena.storage.writer import BatchWriter

GUEST = "guest"
"""The name of whoever plays in a browser."""
MAX_NAME_LENGTH = 32
MAX_NAMES = 5000

_LONGEST_CODE = 100
_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]*")
_RESERVED = {GUEST, "nobody", "organiser"}.union(*(game.house_bots for game in GAMES.values()))


class Teams:
    """A store's teams. It answers from memory, and returns from a change once that is committed."""

    def __init__(self, store: Store, clock: Clock) -> None:
        """Load the teams. This blocks on the disk."""
        self._clock = clock
        self._by_name: dict[str, Team] = {}
        self._names_by_token: dict[str, str] = {}
        self._writer = BatchWriter(store.competitions.save_teams)
        for team in store.competitions.teams():
            self._remember(team)

    def __iter__(self) -> Iterator[Team]:
        return iter(self._by_name.values())

    def find(self, name: str) -> Team | None:
        return self._by_name.get(name.lower())

    def holder_of(self, token: str) -> Team | None:
        return self.find(self._names_by_token.get(_hash(token), ""))

    def check_token(self, team: Team, token: str | None) -> None:
        if token is None or self._names_by_token.get(_hash(token)) != team.name:
            raise Refusal(
                "bad_token",
                f"The name {team.name} is taken, and {'this is not' if token else 'it needs'} "
                "its token. Choose another name, or ask the organiser to reset yours.",
            )

    def check_free(self, name: str) -> None:
        if taken := self.find(name):
            self.check_token(taken, None)
        check_name(name)

    async def register(self, name: str) -> str:
        """Register a name, and return its token, which is kept nowhere."""
        self.check_free(name)
        token = _new_token()
        [team] = self._new_teams({name: token})
        await self._save(team)
        return token

    @contextmanager
    def adding(self, names: Iterable[str]) -> Iterator[list[Team]]:
        """New teams for the caller to store. Nobody can sign in as one until it is invited."""
        teams = self._new_teams({name: _new_token() for name in names})
        for team in teams:
            self._remember(team)
        try:
            yield teams
        except Exception:
            for team in teams:
                self._forget(team.name)
            raise

    async def invite(self, name: str, key: str) -> str:
        """A token beside the team's own: the same each time, until the team is reset."""
        team = self._by_name[name.lower()]
        token = hmac.digest(key.encode(), team.token_hash.encode(), "sha256").hex()[:40]
        if team.invitation_hash != _hash(token):
            await self._save(team._replace(invitation_hash=_hash(token)))
        return token

    async def reset(self, team: Team) -> str:
        token = _new_token()
        await self._save(team._replace(token_hash=_hash(token), invitation_hash=None))
        return token

    async def set_banned(self, team: Team, banned: bool) -> None:
        await self._save(team._replace(banned=banned))

    def _new_teams(self, tokens: dict[str, str]) -> list[Team]:
        if len(self._by_name) + len(tokens) > MAX_NAMES:
            raise Refusal("too_many_names", f"This server takes {MAX_NAMES:,} names at most.")
        return [Team(name, _hash(token), self._clock.timestamp()) for name, token in tokens.items()]

    async def _save(self, team: Team) -> None:
        """Store a team. It is in memory at once, so that two hellos cannot both take a name."""
        earlier = self.find(team.name)
        self._remember(team)
        try:
            await self._writer.write(team)
        except Exception:
            self._forget(team.name)
            if earlier:
                self._remember(earlier)
            raise

    def _remember(self, team: Team) -> None:
        self._forget(team.name)
        self._by_name[team.name.lower()] = team
        self._names_by_token |= dict.fromkeys(_hashes_of(team), team.name)

    def _forget(self, name: str) -> None:
        if team := self._by_name.pop(name.lower(), None):
            for each in _hashes_of(team):
                del self._names_by_token[each]


def ban_of(team: Team) -> Refusal:
    return Refusal("banned", f"The organiser has banned {team.name}.")


def team_of(player: str) -> str:
    """The team of a player, which for an older version is called `NAME@VERSION`."""
    return player.partition("@")[0]


def check_name(name: str) -> None:
    if len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name):
        raise Refusal(
            "bad_name",
            f"{quote(name)} cannot be a name here. Use up to {MAX_NAME_LENGTH} of the "
            "letters A to Z, digits and _ . -, starting with neither of the last two.",
        )
    if is_reserved(name):
        raise Refusal("bad_name", f"The name {name} is the server's own. Choose another.")


def checked_join_code(code: str | None) -> str | None:
    if code is not None and not 0 < len(code.strip()) <= _LONGEST_CODE:
        raise ArenaError(f"--join-code must have from 1 to {_LONGEST_CODE} characters.")
    return code and code.strip()


def is_reserved(name: str) -> bool:
    return name.lower() in _RESERVED or name.lower().startswith("housebot")


def same_secret(given: str, expected: str) -> bool:
    return secrets.compare_digest(_hash(given), _hash(expected))


def _hashes_of(team: Team) -> list[str]:
    return [each for each in (team.token_hash, team.invitation_hash) if each]


def _new_token() -> str:
    return secrets.token_hex(20)


def _hash(token: str) -> str:
    # A token is random and long, so a fast hash without salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
