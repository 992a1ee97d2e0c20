"""Repeatable seeds for games and bots, each derived from another seed."""

import hashlib

SEED_LIMIT = 2**53  # JavaScript holds no larger integer exactly


def derive_seed(*parts: int | str) -> int:
    """A seed that depends on every part and gives none of them away."""
    digest = hashlib.blake2b(ascii(parts).encode(), digest_size=8).digest()
    return int.from_bytes(digest) % SEED_LIMIT
