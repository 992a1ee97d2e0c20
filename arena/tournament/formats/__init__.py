"""Who plays whom. Each format is a pure function of the rules, the names and the results."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from arena.common.errors import ArenaError
from arena.common.text import quote, suggestion
from arena.tournament.formats import gauntlet, knockout, round_robin, swiss
from arena.tournament.stages import Outcome, Rules, Stage


class _Format(Protocol):
    DEFAULT_GAMES: int

    def planned_rounds(self, rules: Rules, bots: int) -> int: ...

    def planned_pairings(self, rules: Rules, bots: int) -> int: ...

    def next_stage(
        self,
        rules: Rules,
        names: Sequence[str],
        stages: Sequence[Stage],
        outcomes: Sequence[Outcome],
    ) -> Stage | None: ...


_BY_NAME: dict[str, _Format] = {
    "round-robin": round_robin,
    "gauntlet": gauntlet,
    "swiss": swiss,
    "knockout": knockout,
}
FORMATS = tuple(_BY_NAME)


def check(rules: Rules, names: Sequence[str]) -> None:
    """Raise ArenaError unless these bots can play a tournament under these rules."""
    _format(rules.format)
    if len(names) < 2:
        raise ArenaError(
            f"A tournament needs at least two bots, not {len(names)}. "
            "Add another, such as the house bot greedy."
        )
    name, entries = Counter(names).most_common(1)[0]
    if entries > 1:
        raise ArenaError(f"{entries} bots are named {quote(name)}. Rename them with NAME=BOT.")
    if rules.games < 1:
        raise ArenaError(f"--games must be at least 1, not {rules.games}.")
    if rules.rounds is not None and rules.format != "swiss":
        raise ArenaError(
            f"--rounds is only for a Swiss: a {rules.format} sets its own rounds. "
            "Leave it out, or use --format swiss."
        )
    if rules.rounds is not None and rules.rounds < 1:
        raise ArenaError(f"--rounds must be at least 1, not {rules.rounds}.")


def default_games(format: str) -> int:
    """The games for each pairing when the user does not say."""
    return _format(format).DEFAULT_GAMES


def next_stage(
    rules: Rules, names: Sequence[str], stages: Sequence[Stage], outcomes: Sequence[Outcome]
) -> Stage | None:
    """What to play once `stages` are finished, or None when the tournament is over."""
    return _format(rules.format).next_stage(rules, names, stages, outcomes)


def planned_rounds(rules: Rules, names: Sequence[str]) -> int:
    return _format(rules.format).planned_rounds(rules, len(names))


def planned_games(rules: Rules, names: Sequence[str]) -> int:
    """The games of the whole tournament, without a knockout's extra games."""
    return _format(rules.format).planned_pairings(rules, len(names)) * rules.games


def _format(name: str) -> _Format:
    if name not in _BY_NAME:
        raise ArenaError(f"There is no format {quote(name)}. {suggestion(name, FORMATS)}")
    return _BY_NAME[name]
