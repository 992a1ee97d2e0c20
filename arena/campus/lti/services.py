"""A course's roster (Names and Roles) and its gradebook (Assignment and Grade Services)."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any
from urllib.parse import urljoin, urlsplit

import orjson
from pydantic import BaseModel, RootModel

from arena.campus.http import Answer, CampusFault, ask, with_query
from arena.campus.lti.launch import Described, Text, role_of
from arena.campus.tokens import OwnKey
from arena.common.clock import Clock
from arena.common.errors import ArenaError
from arena.competition.people.roster import Member
from arena.storage.rows import Course, Identity, Platform

READ_ROSTER = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
MAKE_COLUMNS = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
SEND_SCORES = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
SCOPES = {
    READ_ROSTER: "read the course's members",
    MAKE_COLUMNS: "make columns in the gradebook",
    SEND_SCORES: "send marks",
}
MAX_PAGES = 1000
_MEMBERS = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
_COLUMNS = "application/vnd.ims.lis.v2.lineitemcontainer+json"
_COLUMN = "application/vnd.ims.lis.v2.lineitem+json"
_SCORE = "application/vnd.ims.lis.v1.score+json"
_ASSERTION_SECONDS = 300


class ScoreRefused(ArenaError):
    """A course system will not take one person's score, however often it is sent."""


class ScoreTooEarly(CampusFault):
    """A course system has a score that is as new, so this one must be sent again later."""


class _Token(BaseModel):
    access_token: str
    scope: str | None = None


class _Listed(Described):
    user_id: Text
    roles: list[str]
    status: Text = ""
    lis_person_sourcedid: Text = ""


class _Members(BaseModel):
    members: list[_Listed]


class _Column(BaseModel):
    id: str
    resourceId: Text = ""


class Services:
    """The services of one course, for one task. Access tokens are kept for that long."""

    def __init__(self, platform: Platform, course: Course, key: OwnKey, clock: Clock) -> None:
        self._platform = platform
        self._course = course
        self._key = key
        self._clock = clock
        self._tokens: dict[str, str] = {}

    async def students(self) -> list[Member]:
        """Return all of the course's active students, or raise. It never returns only a part."""
        if not self._course.members_url:
            raise self._not_allowed(READ_ROSTER)
        found = {}
        async for page in self._pages(self._course.members_url, READ_ROSTER, _MEMBERS):
            for each in page.read(_Members).members:
                if each.status.lower() in ("", "active") and role_of(each.roles) == "student":
                    identity = Identity(self._platform.issuer, each.user_id)
                    found[identity] = each.member(identity, each.lis_person_sourcedid)
        return list(found.values())

    async def column(self, resource: str, label: str, most: float) -> str:
        """Return the address of the gradebook's column for something, which is made if need be."""
        if not (columns := self._course.line_items_url):
            raise self._not_allowed(MAKE_COLUMNS)
        wanted = with_query(columns, resource_id=resource)
        async for page in self._pages(wanted, MAKE_COLUMNS, _COLUMNS):
            for column in page.read(RootModel[list[_Column]]).root:
                if column.resourceId == resource:
                    return column.id
        new = {"resourceId": resource, "label": label, "scoreMaximum": most}
        return (await self._post(columns, MAKE_COLUMNS, _COLUMN, new)).read(_Column).id

    async def send(self, column: str, user: str, points: float, most: float, at: datetime) -> None:
        parts = urlsplit(column)  # Moodle's has a query
        url = parts._replace(path=f"{parts.path.rstrip('/')}/scores").geturl()
        score = {
            "userId": user,
            "scoreGiven": max(points, 0),
            "scoreMaximum": most,
            "timestamp": at.isoformat(timespec="milliseconds"),
            "activityProgress": "Completed",
            "gradingProgress": "FullyGraded",  # Moodle keeps no other
        }
        answer = await self._post(url, SEND_SCORES, _SCORE, score)
        # The first is Moodle's way of saying so, and the second Canvas's.
        if answer.status == 409 or (answer.status == 400 and b"before last" in answer.content):
            raise ScoreTooEarly("The gradebook has a mark that is as new. It is sent again.")
        if answer.status in (400, 422):
            raise ScoreRefused(f"They may be no student of the course, which {answer.described}.")
        answer.require_success()

    async def _pages(self, first: str, scope: str, media_type: str) -> AsyncIterator[Answer]:
        url, seen = first, set[str]()
        while url not in seen and len(seen) < MAX_PAGES:
            seen.add(url)
            yield (page := await self._ask("GET", url, scope, {"Accept": media_type}))
            if not page.next_page:
                return
            url = urljoin(url, page.next_page)
            if urlsplit(url)[:2] != urlsplit(first)[:2]:  # which would get the access token
                raise CampusFault(f"{first} has its next page on another server.")
        raise CampusFault(f"The pages of {first} never end.")

    async def _post(self, url: str, scope: str, media_type: str, body: Any) -> Answer:
        headers = {"Content-Type": media_type, "Accept": "*/*"}
        return await self._ask("POST", url, scope, headers, content=orjson.dumps(body))

    async def _ask(
        self, method: str, url: str, scope: str, headers: dict[str, str], **options: Any
    ) -> Answer:
        if scope not in self._tokens:
            self._tokens[scope] = await self._token(scope)
        bearer = {"Authorization": f"Bearer {self._tokens[scope]}"}
        return await ask(method, url, headers | bearer, **options)

    async def _token(self, scope: str) -> str:
        platform, now = self._platform, int(self._clock.utc().timestamp())
        claims = {
            "iss": platform.client_id,
            "sub": platform.client_id,
            "aud": platform.audience or platform.token_url,
            "iat": now - 5,  # the other clock may be a little behind
            "exp": now + _ASSERTION_SECONDS,
            "jti": secrets.token_hex(16),
        }
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": await asyncio.to_thread(self._key.sign, claims),
            "scope": scope,
        }
        answer = await ask("POST", platform.token_url, data=form)
        if not answer.is_success and b"invalid_scope" in answer.content:
            raise self._not_allowed(scope)
        token = answer.read(_Token)
        if token.scope is not None and scope not in token.scope.split():  # Moodle says no more
            raise self._not_allowed(scope)
        return token.access_token

    def _not_allowed(self, scope: str) -> CampusFault:
        return CampusFault(
            f"{self._platform.issuer} does not let the arena {SCOPES[scope]}. Have its "
            "administrator allow that in the tool's settings, and then open the link in the course."
        )
