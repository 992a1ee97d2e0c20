"""Signed tokens: checking a campus's ID tokens, and signing the arena's own.

Authlib and joserfc are slow to import, so they are imported when first used, on a thread.
"""

import asyncio
import math
from functools import cached_property
from pathlib import Path
from typing import Any

from arena.campus.http import CampusFault, ask
from arena.common.clock import Clock
from arena.common.user_config import write_private
from arena.protocol.refusal import Refusal

LEEWAY_SECONDS = 60
"""How far two machines' clocks may differ."""
KEYS_KEPT_SECONDS = 600
_ALGORITHMS = [kind + bits for kind in ("RS", "PS", "ES") for bits in ("256", "384", "512")]
_WRONG_CLAIM = {
    "iss": "is from another issuer",
    "aud": "is addressed to another client",
    "azp": "is addressed to another client",
    "nonce": "belongs to another sign-in",
    "exp": "has expired, or a clock is wrong",
    "iat": "is dated in the future, so a clock is wrong",
    "nbf": "is dated in the future, so a clock is wrong",
}


class _NotSigned(Refusal):
    """No key that is known has signed a token."""


class Signer:
    """A server whose tokens are checked against the keys that it publishes."""

    def __init__(self, jwks_url: str, clock: Clock) -> None:
        self._url = jwks_url
        self._clock = clock
        self._keys: Any = None
        self._fetched_at = -math.inf

    async def fetch_keys(self) -> int:
        """Fetch its keys anew, and return how many there are."""
        published = (await ask("GET", self._url)).json()
        self._keys = await asyncio.to_thread(_key_set, published, self._url)
        self._fetched_at = self._clock.seconds()
        return len(self._keys.keys)

    async def claims(self, token: str, issuer: str, client_id: str, nonce: str) -> dict[str, Any]:
        """Return an ID token's claims, or refuse one that is forged, stale or not meant for us."""
        expected = token, issuer, client_id, nonce, int(self._clock.utc().timestamp())
        if self._clock.seconds() - self._fetched_at < KEYS_KEPT_SECONDS:
            try:
                return await asyncio.to_thread(_checked, self._keys, *expected)
            except _NotSigned:
                pass  # it may have changed its keys
        await self.fetch_keys()
        return await asyncio.to_thread(_checked, self._keys, *expected)


def _key_set(published: Any, url: str) -> Any:
    from joserfc.errors import JoseError
    from joserfc.jwk import KeySet

    try:
        return KeySet.import_key_set(published)
    except (JoseError, ValueError, KeyError, TypeError, AttributeError):
        raise CampusFault(f"{url} lists no keys that can be used.") from None


def _checked(
    keys: Any, token: str, issuer: str, client_id: str, nonce: str, now: int
) -> dict[str, Any]:
    from authlib.oidc.core import CodeIDToken
    from joserfc import jwt
    from joserfc.errors import ClaimError, JoseError
    from joserfc.jws import JWSRegistry

    try:
        registry = JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
        signed = jwt.decode(token, keys, registry=registry)
    except (JoseError, ValueError, TypeError):
        raise _NotSigned("bad_token", f"That token is not signed by {issuer}.") from None
    options: Any = {"iss": {"essential": True, "value": issuer}, "sub": {"essential": True}}
    own = {"client_id": client_id, "nonce": nonce}
    try:
        CodeIDToken(signed.claims, signed.header, options, own).validate(now, LEEWAY_SECONDS)
    except ClaimError as error:
        cause = _WRONG_CLAIM.get(error.claim, f"has no proper {error.claim}")
        raise Refusal("bad_token", f"That token {cause}.") from None
    return signed.claims


class OwnKey:
    """The key with which the arena signs. It is made when first needed, so its methods block."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def public(self) -> dict[str, Any]:
        """Return the key set that a course system checks the arena's tokens against."""
        return {"keys": [self._key.as_dict(private=False, use="sig", alg="RS256")]}

    def sign(self, claims: dict[str, Any]) -> str:
        from joserfc import jwt

        return jwt.encode({"alg": "RS256", "kid": self._key.kid}, claims, self._key)

    @cached_property
    def _key(self) -> Any:
        from filelock import FileLock
        from joserfc.jwk import RSAKey

        with FileLock(self._file.with_suffix(".lock")):  # two threads may be the first
            if not self._file.exists():
                write_private(self._file, RSAKey.generate_key(2048).as_pem(private=True).decode())
            key = RSAKey.import_key(self._file.read_bytes())
        key.ensure_kid()
        return key
