"""A seeded bracket: the loser of each match is out."""

from collections.abc import Sequence
from dataclasses import replace

from arena.tournament.matches import Decider, Match, Round, scheduled_rounds
from arena.tournament.stages import Outcome, Pairing, Rules, Stage, draw_lots, seat_fairly

DEFAULT_GAMES = 2
MAX_EXTRA_PAIRS = 3
_TITLES = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


def planned_rounds(rules: Rules, bots: int) -> int:
    return (bots - 1).bit_length()


def planned_pairings(rules: Rules, bots: int) -> int:
    return bots - 1


def next_stage(
    rules: Rules, names: Sequence[str], stages: Sequence[Stage], outcomes: Sequence[Outcome]
) -> Stage | None:
    for current in bracket(rules, names, stages, outcomes):
        undecided = [match for match in current.matches if match.through is None]
        pairs = [(a, b) for a, b in (m.names for m in undecided) if a is not None and b is not None]
        if not pairs:
            continue
        if any(match.played for match in undecided):
            return Stage(tuple(Pairing(a, b, 2, current.number) for a, b in pairs))
        return Stage(seat_fairly(rules, pairs, current.number, stages), current.byes)
    return None


def bracket(
    rules: Rules, names: Sequence[str], stages: Sequence[Stage], outcomes: Sequence[Outcome]
) -> tuple[Round, ...]:
    """Every round, played or not. Matches 2k and 2k + 1 feed match k of the next round."""
    scheduled = {
        (past.number, frozenset(match.names)): match
        for past in scheduled_rounds(stages, outcomes)
        for match in past.matches
    }
    last_paired = {name: number for number, pair in scheduled for name in pair}
    total = planned_rounds(rules, len(names))
    slots = [names[seed] if seed < len(names) else None for seed in _seeding(total)]
    rounds = []
    for number in range(1, total + 1):
        matches, byes = [], []
        for pair in zip(slots[::2], slots[1::2], strict=True):
            if number == 1 and pair[0] is not None and pair[1] is None:
                matches.append(Match(pair, 0, through=pair[0], decided_by="bye"))
                byes.append(pair[0])
            elif found := scheduled.get((number, frozenset(pair))):
                matches.append(_judge(rules, number, _facing(found, pair)))
            else:
                matches.append(Match(pair, rules.games))
        # A match stands once its winner has been paired again.
        out = {name for name in rules.banned if last_paired.get(name, 0) <= number}
        matches = [_without(out, match) for match in matches]
        title = _TITLES.get(len(matches), f"Round {number}")
        rounds.append(Round(number, title, tuple(matches), tuple(byes)))
        slots = [match.through for match in matches]
    return tuple(rounds)


def _seeding(rounds: int) -> list[int]:
    """Seeds from the top of the bracket down, placed so that the best meet last."""
    seeds = [0]
    for _ in range(rounds):
        last = 2 * len(seeds) - 1
        seeds = [placed for seed in seeds for placed in (seed, last - seed)]
    return seeds


def _facing(match: Match, names: tuple[str | None, str | None]) -> Match:
    """The match with its bots in the bracket's order instead of their seats'."""
    if match.names == names:
        return match
    return replace(match, names=names, points=match.points[::-1], margin=-match.margin)


def _without(banned: set[str], match: Match) -> Match:
    """Decide a match against its banned bot. Of two, one goes on in name only, for a walkover."""
    first, second = match.names
    if first is None or second is None or not banned & {first, second}:
        return match
    through = second if first in banned else first
    if through == match.through:
        return match
    return replace(match, games=match.played, through=through, decided_by="ban")


def _judge(rules: Rules, number: int, match: Match) -> Match:
    if match.played < match.games:
        return match
    extra_pairs = (match.games - rules.games) // 2
    decider: Decider
    if lead := match.points[0] - match.points[1]:
        decider = "extra games" if extra_pairs else "points"
    elif extra_pairs < MAX_EXTRA_PAIRS:
        return match
    elif lead := match.margin:
        decider = "margin"
    else:
        drawn = draw_lots(rules, (name for name in match.names if name is not None), "tie", number)
        return replace(match, through=drawn[0], decided_by="lot")
    return replace(match, through=match.names[0 if lead > 0 else 1], decided_by=decider)
