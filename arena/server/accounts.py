"""Who has registered. Everything is answered from memory, and every change is committed first."""

import hashlib
import re
import secrets
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace

from arena.protocol.messages import Refusal
from arena.records.record import timestamp
from arena.records.store import Store
from arena.server import limits
from arena.server.background import Batcher
from arena.server.house import is_reserved
from arena.text import quote
from arena.token_bucket import HourlyLimit

_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]*")

_SAVE = """
INSERT INTO entrants VALUES (?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE
SET token_hash = excluded.token_hash, banned = excluded.banned, version = excluded.version
"""


@dataclass(frozen=True)
class Account:
    name: str
    token_hash: str
    registered_at: str
    banned: bool = False
    version: str | None = None
    """The version that it last entered in the ladder; empty for a bot that states none."""


class Accounts:
    def __init__(self, store: Store, join_code: str | None) -> None:
        """Blocks on the disk."""
        self._store = store
        self._join_code = join_code
        self._by_name: dict[str, Account] = {}
        self._names_by_token: dict[str, str] = {}
        self._attempts = HourlyLimit(limits.REGISTRATIONS_PER_HOUR)
        self._saves = Batcher(self._write)
        for name, token_hash, at, banned, version in store.database.query("SELECT * FROM entrants"):
            self._remember(Account(name, token_hash, at, bool(banned), version))

    def __iter__(self) -> Iterator[Account]:
        return iter(self._by_name.values())

    def find(self, name: str) -> Account | None:
        return self._by_name.get(name.lower())

    def holder_of(self, token: str) -> Account | None:
        return self.find(self._names_by_token.get(_hash(token), ""))

    def check(self, account: Account, token: str | None) -> None:
        if token is None or not secrets.compare_digest(_hash(token), account.token_hash):
            raise Refusal(
                "bad_token",
                f"The name {account.name} is taken, and {'this is not' if token else 'it needs'} "
                "its token. Choose another name, or ask the organiser to reset yours.",
            )
        if account.banned:
            raise Refusal("banned", f"The organiser has banned {account.name}.")

    async def register(self, name: str, join_code: str | None, address: str) -> str:
        """Returns the new name's token, which is kept nowhere."""
        if taken := self.find(name):
            self.check(taken, None)
        check_name(name)
        self._check_join_code(join_code, address)
        if len(self._by_name) >= limits.MAX_NAMES:
            raise Refusal(
                "too_many_names", f"This server takes {limits.MAX_NAMES:,} names at most."
            )
        token = _new_token()
        await self._save(Account(name, _hash(token), timestamp()))
        return token

    async def reset(self, account: Account) -> str:
        token = _new_token()
        await self._save(replace(account, token_hash=_hash(token)))
        return token

    async def set_banned(self, account: Account, banned: bool) -> None:
        await self._save(replace(account, banned=banned))

    async def set_version(self, name: str, version: str) -> None:
        account = self._by_name[name.lower()]
        if account.version != version:
            await self._save(replace(account, version=version))

    def _check_join_code(self, given: str | None, address: str) -> None:
        if self._join_code is None:
            return
        if not self._attempts.take(address):
            limit = limits.REGISTRATIONS_PER_HOUR
            raise Refusal("rate_limit", f"An address may try to register {limit} times an hour.")
        if not same_secret((given or "").strip().lower(), self._join_code.lower()):
            cause = "That join code is wrong" if given else "A new name needs the join code"
            raise Refusal("bad_join_code", f"{cause}. Ask the organiser for it.")

    async def _save(self, account: Account) -> None:
        """In memory at once, so that two hellos cannot both take a name."""
        earlier = self.find(account.name)
        self._remember(account)
        try:
            await self._saves.submit(account)
        except Exception:
            self._forget(account.name)
            if earlier:
                self._remember(earlier)
            raise

    def _remember(self, account: Account) -> None:
        self._forget(account.name)
        self._by_name[account.name.lower()] = account
        self._names_by_token[account.token_hash] = account.name

    def _forget(self, name: str) -> None:
        if account := self._by_name.pop(name.lower(), None):
            del self._names_by_token[account.token_hash]

    def _write(self, accounts: list[Account]) -> list[Account]:
        with self._store.database.transaction() as connection:
            connection.executemany(_SAVE, map(astuple, accounts))
        return accounts


def check_name(name: str) -> None:
    if len(name) > limits.MAX_NAME_LENGTH or not _NAME.fullmatch(name):
        raise Refusal(
            "bad_name",
            f"{quote(name)} cannot be a name here. Use up to {limits.MAX_NAME_LENGTH} of the "
            "letters A to Z, digits and _ . -, starting with neither of the last two.",
        )
    if is_reserved(name):
        raise Refusal("bad_name", f"The name {name} is the server's own. Choose another.")


def same_secret(given: str, expected: str) -> bool:
    return secrets.compare_digest(_hash(given), _hash(expected))


def _new_token() -> str:
    return secrets.token_hex(20)


def _hash(token: str) -> str:
    """A token is random and long, so a fast hash without salt is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
