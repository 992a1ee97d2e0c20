"""Signing in at a campus's OpenID Connect provider: the code flow with PKCE, state and nonce."""

import asyncio
import math
import os
import re
from collections.abc import Mapping
from importlib import import_module
from typing import Any
from urllib.parse import quote as escaped

from pydantic import BaseModel

from arena.campus.http import CampusFault, ask
from arena.campus.tokens import KEYS_KEPT_SECONDS, Signer
from arena.campus.visits import Visit
from arena.common.addresses import checked_url
from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.common.text import quote
from arena.competition.people.roster import Identifier, Member
from arena.competition.settings import SignIn
from arena.protocol.refusal import Refusal
from arena.storage.rows import Identity

SECRET_VARIABLE = "ARENA_OIDC_SECRET"
DONE_PATH = "/sign-in/done"


class Metadata(BaseModel):
    """What a provider publishes about itself."""

    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: list[str] = ["client_secret_basic"]
    authorization_response_iss_parameter_supported: bool = False


class _Tokens(BaseModel):
    id_token: str
    access_token: str


def client_secret(competition: str) -> str:
    """Return the secret of a competition's client: its own, or else the server's."""
    own = f"{SECRET_VARIABLE}_{re.sub('[^A-Z0-9]', '_', competition.upper())}"
    if secret := (os.environ.get(own) or os.environ.get(SECRET_VARIABLE, "")).strip():
        return secret
    raise ArenaError(f"{competition} has [sign-in]. Set {SECRET_VARIABLE} to its client's secret.")


class Provider:
    """One provider, as one of its clients sees it. It is not asked until somebody signs in."""

    def __init__(self, settings: SignIn, competition: str, clock: Clock) -> None:
        self._settings = settings
        self._competition = competition
        self._clock = clock
        self._known: tuple[Metadata, Signer] | None = None
        self._known_at = -math.inf

    async def discover(self) -> tuple[Metadata, Signer]:
        if self._known and self._clock.seconds() - self._known_at < KEYS_KEPT_SECONDS:
            return self._known
        issuer = self._settings.issuer.rstrip("/")
        found = (await ask("GET", f"{issuer}/.well-known/openid-configuration")).read(Metadata)
        if found.issuer.rstrip("/") != issuer:
            raise CampusFault(f"{issuer} calls itself {found.issuer}. Give that as the issuer.")
        await asyncio.to_thread(import_module, "authlib.oidc.core")  # not on the games' loop
        self._known = found, Signer(found.jwks_uri, self._clock)
        self._known_at = self._clock.seconds()
        return self._known

    async def address_for(self, visit: Visit, origin: str) -> str:
        """Return where to send a browser. `origin` is the arena's, as that browser has it."""
        metadata, _ = await self.discover()
        from authlib.oauth2.rfc6749.parameters import prepare_grant_uri
        from authlib.oauth2.rfc7636 import create_s256_code_challenge

        return prepare_grant_uri(
            checked_url(metadata.authorization_endpoint),
            self._settings.client_id,
            "code",
            origin + DONE_PATH,
            list(dict.fromkeys(("openid", *self._settings.scopes))),
            visit.state,
            nonce=visit.nonce,
            code_challenge=create_s256_code_challenge(visit.verifier),
            code_challenge_method="S256",
            # Or the provider's own session would sign in whoever sits at this computer next.
            prompt="login",
        )

    async def member(self, visit: Visit, answer: Mapping[str, str], origin: str) -> Member:
        """Return who has signed in, from the query that the provider sent the browser back with."""
        metadata, signer = await self.discover()
        if "error" in answer or "code" not in answer:
            cause = quote(answer.get("error_description") or answer.get("error", "no code"))
            raise Refusal("bad_token", f"{metadata.issuer} did not sign you in: {cause}.")
        names_itself = "iss" in answer or metadata.authorization_response_iss_parameter_supported
        if names_itself and answer.get("iss") != metadata.issuer:
            raise Refusal("bad_token", f"That answer is not from {metadata.issuer}.")
        tokens = await self._tokens(metadata, visit, answer["code"], origin)
        client = self._settings.client_id
        claims = await signer.claims(tokens.id_token, metadata.issuer, client, visit.nonce)
        sources, wanted = [claims], self._settings.claim
        if metadata.userinfo_endpoint and not (
            _verified_address(claims) and (wanted is None or wanted in claims)
        ):
            bearer = {"Authorization": f"Bearer {tokens.access_token}"}
            more = (await ask("GET", metadata.userinfo_endpoint, bearer)).json()
            if not isinstance(more, dict) or more.get("sub") != claims["sub"]:
                raise Refusal("bad_token", f"{metadata.issuer} has described somebody else.")
            sources.append(more)
        return _member(Identity(metadata.issuer, str(claims["sub"])), sources, wanted)

    async def _tokens(self, metadata: Metadata, visit: Visit, code: str, origin: str) -> _Tokens:
        client, secret = self._settings.client_id, client_secret(self._competition)
        form = {
            "grant_type": "authorization_code",
            "code": code,
            "code_verifier": visit.verifier,
            "redirect_uri": origin + DONE_PATH,
        }
        basic = None
        if "client_secret_basic" in metadata.token_endpoint_auth_methods_supported:
            basic = escaped(client, safe=""), escaped(secret, safe="")
        else:
            form |= {"client_id": client, "client_secret": secret}
        answer = await ask("POST", metadata.token_endpoint, data=form, auth=basic)
        if b"invalid_grant" in answer.content and not answer.is_success:
            raise Refusal("bad_token", "That sign-in has expired, or has been used. Start again.")
        if b"invalid_client" in answer.content and not answer.is_success:
            raise CampusFault(f"{metadata.issuer} refuses the client-id or {SECRET_VARIABLE}.")
        return answer.read(_Tokens)


def _member(identity: Identity, sources: list[dict[str, Any]], claim: str | None) -> Member:
    """Return a person with only what the provider vouches for."""
    named: Any = next((each[claim] for each in sources if claim in each), []) if claim else []
    values = [str(each).strip() for each in (named if isinstance(named, list) else [named]) if each]
    ids = tuple(Identifier("other", value) for value in values)
    email = next(filter(None, map(_verified_address, sources)), "")
    return Member(email=email, ids=ids, identity=identity)


def _verified_address(claims: dict[str, Any]) -> str:
    is_verified = str(claims.get("email_verified")).lower() == "true"  # some send it as text
    return str(claims.get("email") or "") if is_verified else ""
