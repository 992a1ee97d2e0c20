"""Who is marked: each team of the roster with what it handed in, and hand-ins that are nobody's."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.campus.matching import RosterIndex
from arena.common.errors import ArenaWarning
from arena.common.text import unused_name
from arena.competition.people.roster import Member, RosterTeam
from arena.packages.finding.reasons import PROGRAM_SUFFIXES
from arena.packages.source import BotSource
from arena.packages.submissions import Found, Skipped
from arena.similarity.house_copies import Copy
from arena.storage.rows import Upload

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

    @property
    def version(self) -> str | None:
        return self.bot.version if self.bot else None


def entrants_of(found: Found, roster: Sequence[RosterTeam] | None) -> list[Entrant]:
    """Return the roster's teams in its order, then the other hand-ins in theirs."""
    index = RosterIndex(roster or ())
    entered = {bot.name for bot in found.bots}
    hand_ins: list[BotSource | Skipped] = [*found.bots, *found.skipped]
    by_team, others = defaultdict(list), []
    for each in hand_ins:
        names = [each.provenance.filed_as if isinstance(each, BotSource) else None, _name_of(each)]
        matches = (index.teams_for(name, _source_of(each)) for name in names if name)
        teams = next(filter(None, matches), set())
        if len(teams) == 1:
            by_team[min(teams)].append(each)
        elif isinstance(each, BotSource) or (_is_hand_in(each) and _name_of(each) not in entered):
            others.append((each, teams))
        else:
            warnings.warn(f"Skipped {each.path}: {each.reason}.", ArenaWarning, stacklevel=2)
    entrants = [_entrant(team.name, team.members, by_team[team.name]) for team in roster or ()]
    uses = dict.fromkeys((entrant.name.casefold() for entrant in entrants), 1)
    claimed = {entrant.source for entrant in entrants}
    for each, teams in others:
        if _source_of(each) in claimed:  # by TEAM=BOT, beside the folder that it lies in
            continue
        entrants.append(entrant := _entrant(unused_name(_name_of(each), uses), (), [each]))
        if roster is not None:
            whose = f"any of {', '.join(sorted(teams))}" if teams else "nobody in the roster"
            entrant.remarks.append(f"It matches {whose}. Correct the roster, or add TEAM=BOT.")
    return entrants


def _entrant(name: str, members: tuple[Member, ...], own: list[BotSource | Skipped]) -> Entrant:
    """Make an entrant of its hand-ins. The last bot counts, so a later argument replaces one."""
    bots = [each for each in own if isinstance(each, BotSource)]
    skipped = [each for each in own if isinstance(each, Skipped)]
    if not bots and skipped:
        problem = f"There is no bot in what was handed in: {skipped[-1].reason}."
        return Entrant(name, members, None, skipped[-1].path, [problem])
    if not bots:
        return Entrant(name, members, problems=["Nothing was handed in."])
    entrant = Entrant(name, members, replace(bots[-1], name=name), bots[-1].origin)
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
