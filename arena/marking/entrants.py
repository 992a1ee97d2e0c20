"""Who is marked: each team of the roster with what it handed in, and hand-ins that are nobody's."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.campus.matching import HandIn, Owner, RosterIndex, is_own, key_of, keys_of, teams_of
from arena.common.errors import ArenaError, warn
from arena.common.text import quote, shorten, unused_name
from arena.competition.people.roster import Identifier, IdKind, Member, RosterTeam
from arena.packages.finding.reasons import PROGRAM_SUFFIXES
from arena.packages.source import BotSource, Filing
from arena.packages.submissions import Found, Skipped
from arena.similarity.house_copies import Copy
from arena.storage.rows import Upload

NOBODY = "nobody"
_HAND_IN_SUFFIXES = (*PROGRAM_SUFFIXES, ".zip", ".rar", ".7z", ".gz", ".tgz", ".tar")
_PART_OF_A_BOT = ("it is a module that", "it is part of the bot")


@dataclass
class Entrant:
    """A team that gets marks, whether or not it has a bot."""

    name: str
    members: tuple[Member, ...] = ()
    bot: BotSource | None = None
    """It has the team's name."""
    source: str = ""
    """Where its hand-in came from; empty if it has none."""
    problems: list[str] = field(default_factory=list)
    """What the team may be told."""
    remarks: list[str] = field(default_factory=list)
    """What only the organiser is told, since it may name other teams and their files."""
    upload: Upload | None = None
    """What it handed in to a server."""
    copies: list[Copy] = field(default_factory=list)
    """The withheld bots whose code it has."""
    is_held: bool = False
    """Whether it earns nothing for that."""
    unmatched: bool = False
    """Whether it is a hand-in that matches nobody, while somebody has none. Staff settle that."""
    penalty: float = 0
    """What its lateness costs, as a percentage of its points."""
    lateness: str = ""
    """How late it is, in words."""
    filing: Filing | None = None
    """What a course system's export says of its hand-in."""

    @property
    def version(self) -> str | None:
        return self.bot.version if self.bot else None


def hand_ins_in(found: Found) -> list[HandIn]:
    """Return what tells whose each is: first the bots, then what was skipped."""
    return [
        *(HandIn(_names_of(b), b.origin, _filing(b), b.version or "") for b in found.bots),
        *(HandIn(_names_of(each), each.path, each.filing) for each in found.skipped),
    ]


def entrants_of(
    found: Found, roster: Sequence[RosterTeam] | None, settled: Mapping[str, str] | None = None
) -> list[Entrant]:
    """Return the roster's teams in its order, then the other hand-ins in theirs.

    `settled` is the table `[hand-ins]`, in which staff say whose a hand-in is.
    """
    index = RosterIndex(roster or ())
    entered = {bot.name for bot in found.bots}
    hand_ins: list[BotSource | Skipped] = [*found.bots, *found.skipped]
    whose = _settled(settled or {}, hand_ins, index)
    by_team, others, people = defaultdict(list), [], {}
    for each, owners in zip(hand_ins, index.owners_of(hand_ins_in(found)), strict=True):
        owners = whose.get(_name_of(each).casefold(), owners)
        if len(teams := teams_of(owners)) == 1:
            by_team[min(teams)].append(each)
            if len(owners) == 1 and (member := min(owners).member) and (filing := _filing(each)):
                people[member] = filing
        elif isinstance(each, BotSource) or (_is_hand_in(each) and _name_of(each) not in entered):
            others.append((each, teams))
        else:
            warn(f"Skipped {each.path}: {each.reason}.")
    entrants = [_entrant(team.name, team.members, by_team[team.name]) for team in roster or ()]
    for entrant in entrants:
        _note_filings(entrant, people)
    missing = [entrant for entrant in entrants if not entrant.source]
    uses = dict.fromkeys((entrant.name.casefold() for entrant in entrants), 1)
    claimed = {entrant.source for entrant in entrants}
    for each, teams in others:
        if _source_of(each) in claimed:  # by TEAM=BOT, beside the folder that it lies in
            continue
        entrants.append(entrant := _entrant(unused_name(_name_of(each), uses), (), [each]))
        if roster is not None and _name_of(each).casefold() not in whose:
            entrant.unmatched = bool(missing)
            entrant.remarks.append(_how_to_settle(_name_of(each), teams))
    if unmatched := [entrant.name for entrant in entrants if entrant.unmatched]:
        said = f"Theirs may be one that matches nobody: {shorten(', '.join(unmatched), 200)}."
        for entrant in missing:
            entrant.remarks.append(said)
    return entrants


def _settled(
    table: Mapping[str, str], hand_ins: Sequence[BotSource | Skipped], index: RosterIndex
) -> dict[str, set[Owner]]:
    """Return the owners that staff have given, by the hand-ins' names in lower case."""
    names = {_name_of(each).casefold() for each in hand_ins}
    whose = {}
    for name, owner in table.items():
        owners = set() if owner.casefold() == NOBODY else index.called(owner)
        if name.casefold() not in names:  # it may be another milestone's
            warn(f"[hand-ins] has {quote(name)}, but no hand-in here is called so.")
        elif owner.casefold() != NOBODY and len(teams_of(owners)) != 1:
            raise ArenaError(
                f"[hand-ins] gives {quote(name)} to {quote(owner)}, which fits "
                f"{'several people' if owners else 'nobody'} in the roster. "
                f'Write a team, a person\'s id or address, or "{NOBODY}".'
            )
        whose[name.casefold()] = owners
    return whose


def _how_to_settle(name: str, teams: set[str]) -> str:
    whose = f"any of {', '.join(sorted(teams))}" if teams else "nobody in the roster"
    return (
        f"It matches {whose}. Correct the roster, or put a line under [hand-ins] in the "
        f'competition\'s file: {json.dumps(name, ensure_ascii=False)} = "TEAM, ID or {NOBODY}". '
        "Then mark again."
    )


def _note_filings(entrant: Entrant, people: Mapping[Member, Filing]) -> None:
    """Add the export's numbers to its people's ids, so that the course system's sheets fit."""
    members = []
    for member in entrant.members:
        filing, is_alone = people.get(member), member.name and len(entrant.members) == 1
        if filing and is_own(filing, member):
            kind: IdKind = "canvas" if filing.system == "Canvas" else "participant"
            if key_of(filing.numbers[0]) not in keys_of(member, kind):
                member = member._replace(ids=(*member.ids, Identifier(kind, filing.numbers[0])))
        elif filing and filing.system == "Canvas" and is_alone and not filing.is_anonymous:
            entrant.remarks.append(
                f"Canvas has it as {quote(filing.name)}, and not under the name {member.name}. "
                "If that is a group, the roster needs its members."
            )
        members.append(member)
    entrant.members = tuple(members)


def _entrant(name: str, members: tuple[Member, ...], own: list[BotSource | Skipped]) -> Entrant:
    """Make an entrant of its hand-ins. The last bot counts, so a later argument replaces one."""
    bots = [each for each in own if isinstance(each, BotSource)]
    skipped = [each for each in own if isinstance(each, Skipped)]
    if not bots and skipped:
        problem = f"There is no bot in what was handed in: {skipped[-1].reason}."
        return Entrant(name, members, None, skipped[-1].path, [problem], filing=skipped[-1].filing)
    if not bots:
        return Entrant(name, members, problems=["Nothing was handed in."])
    entrant = Entrant(name, members, replace(bots[-1], name=name), bots[-1].origin)
    entrant.filing = next(filter(None, map(_filing, [bots[-1], *own])), None)
    if passed_over := [bot.origin for bot in bots if bot.version != bots[-1].version]:
        entrant.remarks.append(
            f"It has several bots. The last was marked, and not {', '.join(passed_over)}. "
            "Choose another with TEAM=BOT."
        )
    return entrant


def _name_of(hand_in: BotSource | Skipped) -> str:
    if isinstance(hand_in, BotSource):
        return hand_in.name
    return hand_in.team or Path(hand_in.path).stem or hand_in.path


def _source_of(hand_in: BotSource | Skipped) -> str:
    return hand_in.origin if isinstance(hand_in, BotSource) else hand_in.path


def _is_hand_in(skipped: Skipped) -> bool:
    """Whether it was meant as a bot, and is no stray document or module of somebody's bot."""
    path = Path(skipped.path)
    may_be_one = skipped.team or not path.suffix or path.name.lower().endswith(_HAND_IN_SUFFIXES)
    return bool(may_be_one or path.is_dir()) and not skipped.reason.startswith(_PART_OF_A_BOT)


def _names_of(hand_in: BotSource | Skipped) -> tuple[str, ...]:
    folder = hand_in.provenance.filed_as if isinstance(hand_in, BotSource) else None
    return tuple(filter(None, (folder, _name_of(hand_in))))


def _filing(hand_in: BotSource | Skipped) -> Filing | None:
    return hand_in.provenance.filing if isinstance(hand_in, BotSource) else hand_in.filing
