"""A person's drafts: what they have had in the editor, which never plays and is never marked.

A draft is its author's for good, and is open to the team in which it was written. With a team's
shared token there is no author, and the draft is the team's.
"""

import asyncio
from datetime import UTC, datetime, timedelta

from pydantic import BaseModel, Field

from arena.protocol.messages import Label
from arena.protocol.refusal import Refusal, not_found
from arena.server import limits
from arena.server.parts import CompetitionParts
from arena.storage.rows import Draft

_OLDEST_SECONDS = 10 * 365 * 86_400


class DraftToSave(BaseModel, extra="forbid"):
    """The next revision of a draft."""

    source: str
    revision: int = Field(0, ge=0, le=10**9, description="The one it builds on. 0 begins a draft.")
    team: Label | None = Field(None, description="In which it was written. Default: one's own.")
    age_seconds: float = Field(0, ge=0, description="How long ago it was typed.")


class DraftSummary(BaseModel):
    id: str
    revision: int
    lines: int
    saved_at: str
    author: str | None
    """Their name. Null if it was written with the team's shared token."""
    is_own: bool
    team: str | None
    """In which it was written."""


class DraftSaved(DraftSummary):
    """A draft as it was kept. It has a new id if it did not build on the latest revision."""

    beside: DraftSummary | None
    """The latest other draft that its author can open."""


class Drafts(BaseModel):
    drafts: list[DraftSummary]
    """The latest first."""


class DraftText(BaseModel):
    source: str


class HostedDrafts:
    """The drafts that a key opens."""

    def __init__(self, parts: CompetitionParts, token: str | None) -> None:
        """Raises Refusal unless the token signs somebody in."""
        key, person, team = parts.enrolment.sign_in(token)
        self._parts = parts
        self._queries = parts.resources.store.drafts
        self._holder = key.holder
        self._author = person.id if person else None
        self._team = team.name if team else None
        self._reader = parts.competition.id, self._author, self._team

    async def latest(self, most: int | None = None) -> list[DraftSummary]:
        found = await asyncio.to_thread(self._queries.visible, *self._reader, most)
        return list(map(self._summary, found))

    async def source(self, draft: str) -> str:
        if (source := await asyncio.to_thread(self._queries.source, *self._reader, draft)) is None:
            raise not_found("You have no such draft.")
        return source

    async def save(self, draft: str | None, asked: DraftToSave) -> DraftSaved:
        """Save a revision. With no `draft`, it takes the place of the last that had none."""
        limits.check_draft(asked.source)
        if not self._parts.draft_rate.take(self._holder):
            message = f"You may save {limits.DRAFTS_PER_HOUR:,} drafts an hour."
            raise Refusal("rate_limit", message)
        age = timedelta(seconds=min(asked.age_seconds, _OLDEST_SECONDS))
        # The competition's clock has whole seconds, and two saves within one must keep their order.
        typed_at = (datetime.now(UTC) - age).isoformat(timespec="microseconds")
        team, lines = self._open_to(asked), len(asked.source.splitlines())
        key = draft or f"plain-{self._holder}-{self._team}"
        new = Draft(key, asked.revision, self._author, team, lines, typed_at)
        stored = await asyncio.to_thread(
            self._queries.save,
            self._parts.competition.id,
            new,
            asked.source,
            limits.KEPT_DRAFTS,
            overwrite=draft is None,
        )
        beside = next((each for each in await self.latest(2) if each.id != stored.id), None)
        return DraftSaved(**dict(self._summary(stored)), beside=beside)

    def _open_to(self, asked: DraftToSave) -> str | None:
        """Return the team that may read it. What was written in another is for its author alone."""
        if not self._author or "team" not in asked.model_fields_set:
            return self._team
        named = self._parts.enrolment.team_named(asked.team or "")
        return self._team if named and named.name == self._team else None

    def _summary(self, draft: Draft) -> DraftSummary:
        people = self._parts.enrolment.people
        author = (people[draft.author].name or "A teammate") if draft.author else None
        is_own = draft.author == self._author
        return DraftSummary(**draft._asdict() | {"author": author}, is_own=is_own)
