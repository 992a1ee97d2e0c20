"""The course systems that are registered with a server, for all of its competitions."""

import asyncio
import hmac
import secrets
from collections.abc import Callable
from typing import NamedTuple

from arena.campus.lti.launch import Launch
from arena.campus.lti.registration import checked_platform, register
from arena.campus.lti.services import Services
from arena.campus.tokens import OwnKey, Signer
from arena.common.clock import Clock
from arena.common.text import quote
from arena.protocol.refusal import Refusal, not_found
from arena.storage.rows import Course, Platform
from arena.storage.store import Store

LINK_DAYS = 14
OFFER_SECONDS = 3600
_MOST_OFFERS = 1000
_ADD_IT = "The arena's organiser registers it with `arena admin lti`."


class Offer(NamedTuple):
    """A teacher's launch from a course that is tied to no competition yet."""

    launch: Launch
    until: float


class Platforms:
    """Who may send launches. Registering a platform gives it no competition."""

    def __init__(self, store: Store, key: OwnKey, server_key: str, clock: Clock) -> None:
        """Read them from the store, which blocks."""
        self.all = store.campus.platforms()
        self.key = key
        self._store = store
        self._server_key = server_key
        self._clock = clock
        self._signers: dict[str, Signer] = {}
        self._offers: dict[str, Offer] = {}
        self._changing = asyncio.Lock()
        self._registering = asyncio.Lock()

    def find(self, issuer: str, client_id: str | None, deployment: str | None) -> Platform:
        """Return a platform. The start of a launch may leave out all but its issuer."""
        found = [each for each in self.all if each.issuer == issuer]
        if not found:
            raise Refusal("not_offered", f"{quote(issuer)} is not registered here. {_ADD_IT}")
        if not (found := [each for each in found if client_id in (None, each.client_id)]):
            message = f"The client {quote(client_id)} of {issuer} is not registered here."
            raise Refusal("not_offered", f"{message} {_ADD_IT}")
        named = [each for each in found if deployment in (None, each.deployment)]
        if not (found := named or [each for each in found if not each.deployment]):
            message = f"The deployment {quote(deployment)} of {issuer} is not registered here."
            raise Refusal("not_offered", f"{message} {_ADD_IT}")
        if len({each.client_id for each in found}) > 1:
            raise Refusal("bad_request", f"{issuer} has several clients here, and names none.")
        return found[0]

    def signer(self, platform: Platform) -> Signer:
        return self._signers.setdefault(platform.jwks_url, Signer(platform.jwks_url, self._clock))

    def services(self, course: Course) -> Services:
        return Services(self.find(*course[:3]), course, self.key, self._clock)

    # Registering

    async def add(self, platform: Platform) -> None:
        """Register a platform, or correct its addresses."""
        checked_platform(platform)
        await self._change(lambda known: [*(p for p in known if p[:3] != platform[:3]), platform])

    async def remove(self, issuer: str, client_id: str | None, deployment: str | None) -> Platform:
        platform = self.find(issuer, client_id, deployment)
        if deployment is None and sum(each[:2] == platform[:2] for each in self.all) > 1:
            raise Refusal("bad_request", f"{issuer} has several deployments here. Say which.")
        if deployment not in (None, platform.deployment):
            raise not_found(f"{issuer} has no deployment {quote(deployment)} here.")
        await self._change(lambda known: [each for each in known if each != platform])
        return platform

    def invitation(self) -> str:
        """Return what lets one course system register itself."""
        until = int(self._clock.utc().timestamp()) + LINK_DAYS * 86400
        return self._signed(f"{until}.{secrets.token_hex(8)}")

    async def register(self, invitation: str, configuration: str, token: str, origin: str) -> None:
        text = invitation.rpartition(".")[0]
        is_ours = hmac.compare_digest(self._signed(text).encode(), invitation.encode())
        async with self._registering:
            if (
                not is_ours
                or int(text.partition(".")[0]) < self._clock.utc().timestamp()
                or any(each.invitation == text for each in self.all)
            ):
                raise Refusal(
                    "not_allowed",
                    f"Registering needs a link that is unused, and at most {LINK_DAYS} days old. "
                    "The arena's organiser gets one with `arena admin lti link`.",
                )
            if not configuration:
                message = "Paste this address into the course system's form for registering a tool."
                raise Refusal("bad_request", message)
            platform = await register(configuration, token, origin)
            # Or it could sign launches in the name of one that is trusted already.
            if any(each[:2] == platform[:2] for each in self.all):
                message = f"{platform.issuer} is registered as the client {platform.client_id}."
                raise Refusal("name_taken", message)
            await self.add(platform._replace(invitation=text))

    async def settle(self, course: Course) -> None:
        """Give a platform whose registration named no deployment that of a course."""
        unnamed = self.find(*course[:3])
        named = unnamed._replace(deployment=course.deployment)
        await self._change(lambda known: [named if each == unnamed else each for each in known])

    async def _change(self, change: Callable[[list[Platform]], list[Platform]]) -> None:
        async with self._changing:
            if (changed := change(self.all)) != self.all:
                await asyncio.to_thread(self._store.campus.set_platforms, changed)
                self.all = changed

    def _signed(self, text: str) -> str:
        message = f"register {text}".encode()
        return f"{text}.{hmac.digest(self._server_key.encode(), message, 'sha256').hex()[:32]}"

    # Courses that wait to be tied

    def offer(self, launch: Launch) -> str:
        """Keep a teacher's launch for a while, and return the code by which to tie its course."""
        code = secrets.token_hex(16)
        self._offers[code] = Offer(launch, self._clock.seconds() + OFFER_SECONDS)
        if len(self._offers) > _MOST_OFFERS:
            del self._offers[next(iter(self._offers))]
        return code

    def offered(self, code: str) -> Launch:
        offer = self._offers.get(code)
        if not offer or offer.until < self._clock.seconds():
            raise not_found("That was too long ago. Open the link in the course again.")
        return offer.launch
