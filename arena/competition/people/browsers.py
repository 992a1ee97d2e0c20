"""Signing a browser in and out, so that nothing that stays behind in it opens anything.

A browser holds a key of its own, which ends when it signs out. So do the links in its history.
"""

from collections.abc import Iterable

from arena.common.clock import Clock
from arena.competition.people.enrolment import Enrolment
from arena.competition.people.keys import hash_of, new_token
from arena.storage.rows import Person, Team

MAX_BROWSERS = 30
"""That are signed in as one person, or with one team's token. The oldest gives way."""
CODE_SECONDS = 120


class Browsers:
    """The browsers that are signed in to one competition."""

    def __init__(self, enrolment: Enrolment, clock: Clock) -> None:
        self._enrolment = enrolment
        self._clock = clock
        self._codes: dict[str, tuple[str, float]] = {}
        """By each code's hash, its person's id and when it expires."""

    def link_for(self, person: Person, page: str) -> str:
        """Return an address of a page that signs a browser in as a person: once, and only now."""
        code, now = new_token(), self._clock.seconds()
        self._codes = {digest: each for digest, each in self._codes.items() if each[1] > now}
        self._codes[hash_of(code)] = person.id, now + CODE_SECONDS
        return f"{page}#token={code}"

    async def sign_in(self, token: str | None) -> str:
        """Return a new key for a browser that shows any key, or the code from `link_for`."""
        async with self._enrolment.change() as change:
            holder = self._holder_of(token)
            earlier = [key for key in change.keys_of(holder) if key.kind == "browser"]
            change.revoke(earlier[: -(MAX_BROWSERS - 1)])
            return change.add_key(holder, kind="browser")

    async def sign_out(self, tokens: Iterable[str]) -> None:
        """End those of these keys that are a browser's or a link's. To know one is enough."""
        async with self._enrolment.change() as change:
            keys = set(map(change.key_of, tokens))
            change.revoke(key for key in keys if key and key.kind in ("browser", "link"))

    def _holder_of(self, token: str | None) -> Person | Team:
        enrolment = self._enrolment
        person_id, expires = self._codes.pop(hash_of(token or ""), ("", 0))
        if person_id and expires > self._clock.seconds():
            person = enrolment.people[person_id]
            enrolment.check_welcome(person, enrolment.team_of(person))
            return person
        return enrolment.sign_in(token).holder
