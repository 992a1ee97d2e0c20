"""Repeatable seeds for games and bots, each derived from another seed; and new secrets."""

import hashlib
import secrets

SEED_LIMIT = 2**53  # JavaScript holds no larger integer exactly
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another

Seed = int | str
"""A number that may be shown, or a secret one: text that is too long to be found by trying."""


def secret_seed() -> str:
    return secrets.token_hex(16)


def is_secret(seed: Seed) -> bool:
    return isinstance(seed, str)


def derive_seed(*parts: int | str) -> int:
    """Return a number that depends on every part and gives none of them away."""
    digest = hashlib.blake2b(ascii(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) % SEED_LIMIT


def derive_secret(*parts: int | str) -> str:
    """Return a secret seed that depends on every part, of which one must be secret too."""
    return hashlib.blake2b(ascii(parts).encode(), digest_size=16).hexdigest()


def typed_code(groups: int) -> str:
    """Return a secret that is easy to type, like `k7mq-2xhd`."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(groups))
