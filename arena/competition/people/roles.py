"""What each role may do. A right that is not listed for a role is denied to it."""

from typing import Literal

from arena.protocol.refusal import Refusal
from arena.storage.rows import Person, Role

Right = Literal["read", "mark", "manage", "operate"]

DOING: dict[Right, str] = {
    "read": "read the staff's pages",
    "mark": "enter marks and answer regrades",
    "manage": "change the competition",
    "operate": "look after the server",
}
_RIGHTS: dict[Role, tuple[Right, ...]] = {
    "student": (),
    "assistant": ("read", "mark"),
    "teacher": ("read", "mark", "manage"),
}


def rights_of(person: Person | None) -> tuple[Right, ...]:
    """Return a person's rights in their competition. None is whoever has the server's secret."""
    return _RIGHTS[person.role] if person else tuple(DOING)


def require(person: Person | None, right: Right) -> None:
    if person and right not in rights_of(person):
        roles = [role for role, rights in _RIGHTS.items() if right in rights]
        who = f"the {' and '.join(f'{role}s' for role in roles)}" if roles else "the organiser"
        message = f"Only {who} may {DOING[right]}, and your role is {person.role}."
        raise Refusal("not_allowed", message)
