"""Finding the same people in two lists, by every identifier that both have."""

from collections import Counter
from collections.abc import Iterable, Sequence

from arena.campus import moodle
from arena.campus.matching import id_key, keys_of, orders_of
from arena.competition.people.matching import holders_of
from arena.competition.people.roster import Identifier, Member, words_in

_ONE_EACH = ("student", "canvas")
"""A person has only one of these, so two that differ are two people."""
_MAY_BE = {
    "other": ("other", "student", "canvas", "login", "github", "mailbox"),
    "login": ("other", "student", "mailbox"),
    "mailbox": ("other", "login"),
    "student": ("other", "login"),
    "canvas": ("other",),
    "github": ("other",),
}

_Key = tuple[str, str]


def same_people(wanted: Sequence[Member], people: Sequence[Member]) -> list[int | None]:
    """Return where each of `wanted` is among `people`, or None if that is not certain."""
    index = holders_of(dict(enumerate(map(_keys, people))))
    found = [_find(each, people, index) for each in wanted]
    claims = Counter(at for at, _ in found)
    # Of namesakes, a name alone finds neither.
    return [at if is_sure or claims[at] == 1 else None for at, is_sure in found]


def _find(
    wanted: Member, people: Sequence[Member], index: dict[_Key, set[int]]
) -> tuple[int | None, bool]:
    """Return the one person who fits, and whether more than a name says so."""

    def having(keys: Iterable[_Key]) -> set[int]:
        return {at for key in keys for at in index.get(key, ()) if not _differ(wanted, people[at])}

    keys = _keys(wanted)
    sure = having(key for key in keys if key[0] not in ("other", "mailbox", "name"))
    named = having(key for key in keys if key[0] == "name")
    # An id of an unknown kind may be any, and a login may be the start of an address.
    loose = having((other, value) for kind, value in keys for other in _MAY_BE.get(kind, ()))
    if fits := sure or loose & named:
        return min(fits) if len(fits) == 1 else None, True
    # Such a number may well be somebody else's, whose name would show that.
    fits = {at for at in named if not _has_other_address(wanted, people[at])} or {
        at for at in loose if _may_be_namesakes(wanted, people[at])
    }
    return min(fits) if len(fits) == 1 else None, False


def _keys(member: Member) -> set[_Key]:
    addresses = [member.email, *(value for _, value in member.ids if "@" in value)]
    keys: set[_Key] = {(each.kind, _value_of(each)) for each in member.ids if "@" not in each.value}
    for each in filter(None, addresses):
        keys |= {("address", each.casefold()), ("mailbox", each.casefold().partition("@")[0])}
    if _is_named(member):
        keys |= {("name", key) for key in orders_of(member.name)}
    return keys


def _value_of(identifier: Identifier) -> str:
    """Return an id to compare. The logins `a.lee` and `alee` are two people."""
    value = identifier.value
    return id_key(identifier) if identifier.kind == "participant" else value.casefold().lstrip("0")


def _may_be_namesakes(one: Member, other: Member) -> bool:
    """Whether their names have a word in common, or cannot be compared."""
    if not (_is_named(one) and _is_named(other)):
        return True
    return not set(words_in(one.name)).isdisjoint(words_in(other.name))


def _is_named(member: Member) -> bool:
    return bool(member.name) and not moodle.is_anonymous(member.name)


def _differ(one: Member, other: Member) -> bool:
    pairs = ((keys_of(one, kind), keys_of(other, kind)) for kind in _ONE_EACH)
    return any(ours and theirs and not ours & theirs for ours, theirs in pairs)


def _has_other_address(one: Member, other: Member) -> bool:
    return bool(one.email and other.email) and one.email.casefold() != other.email.casefold()
