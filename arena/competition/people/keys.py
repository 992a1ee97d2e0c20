"""Keys: how a token is made and hashed, and what one opens."""

import hashlib
import hmac
import secrets
from typing import NamedTuple

from arena.storage.rows import Key, Person, Team

MAX_KEYS = 50
"""That one person has made."""


class Access(NamedTuple):
    """What a key opens just now."""

    key: Key
    person: Person | None
    """None for a team's shared token."""
    team: Team | None
    """None for staff, and for a student who has no team yet."""

    @property
    def holder(self) -> Person | Team:
        holder = self.person or self.team
        assert holder
        return holder


def new_token() -> str:
    return secrets.token_hex(20)


def derived_token(server_key: str, salt: str) -> str:
    """Return a token that the server can make again, though the store alone does not give it."""
    return hmac.digest(server_key.encode(), salt.encode(), "sha256").hex()[:40]


def hash_of(token: str) -> str:
    # A token is random and long, so a fast hash without salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def same_secret(given: str, expected: str) -> bool:
    return secrets.compare_digest(hash_of(given), hash_of(expected))
