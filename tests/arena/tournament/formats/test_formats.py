"""What holds for every format, at every size from 2 to 65 bots."""

from collections import Counter
from itertools import combinations

import pytest

from arena.common.errors import ArenaError
from arena.tournament.formats import (
    FORMATS,
    check,
    default_games,
    next_stage,
    planned_games,
    planned_rounds,
)
from arena.tournament.stages import Rules
from arena.tournament.standings import standings
from tests.support.simulated_tournaments import bot_names, by_chance, by_name, play_out


def meetings(stages):
    return Counter(frozenset((p.first, p.second)) for stage in stages for p in stage.pairings)


def worst_seat_imbalance(stages):
    balance = Counter(p.first for stage in stages for p in stage.pairings)
    balance.subtract(p.second for stage in stages for p in stage.pairings)
    return max(map(abs, balance.values()))


def check_round_robin(rules, names, stages, table):
    assert len(stages) == 1
    assert meetings(stages) == Counter(map(frozenset, combinations(names, 2)))
    assert worst_seat_imbalance(stages) <= 1


def check_gauntlet(rules, names, stages, table):
    assert len(stages) == 1
    assert meetings(stages) == Counter(frozenset((names[0], other)) for other in names[1:])
    assert worst_seat_imbalance(stages) <= 1


def check_swiss(rules, names, stages, table):
    assert set(meetings(stages).values()) == {1}
    assert max(row.byes for row in table.rows) == len(names) % 2
    assert {row.played + row.byes * rules.games for row in table.rows} == {
        len(stages) * rules.games
    }
    assert worst_seat_imbalance(stages) <= 3


def check_knockout(rules, names, stages, table):
    assert len(meetings(stages)) == len(names) - 1
    assert sorted(stages[0].byes) == names[: 2 ** len(table.rounds) - len(names)]
    still_in = set(names)
    for past in table.rounds:
        assert {name for match in past.matches for name in match.names} - {None} == still_in
        for match in past.matches:
            side = match.names.index(match.through)
            assert match.points[side] >= match.points[1 - side]
        still_in = {match.through for match in past.matches}
    assert [row.name for row in table.rows if row.rank == 1] == list(still_in)


CHECKS = dict(
    zip(FORMATS, [check_round_robin, check_gauntlet, check_swiss, check_knockout], strict=True)
)


@pytest.mark.parametrize("bots", range(2, 66))
@pytest.mark.parametrize("format", FORMATS)
def test_a_whole_tournament(format, bots):
    rules, names = Rules(format, games=1 + bots % 3, seed=bots), bot_names(bots)
    check(rules, names)
    stages, outcomes = play_out(rules, names, by_chance(bots))
    table = standings(rules, names, stages, outcomes)

    assert [past.number for past in table.rounds] == [*range(1, planned_rounds(rules, names) + 1)]
    for past in table.rounds:
        seated = [name for match in past.matches for name in match.names if name]
        assert past.finished
        assert len(seated) == len(set(seated))
    assert len(meetings(stages)) * rules.games == planned_games(rules, names)
    assert sorted(row.name for row in table.rows) == names
    assert sum(row.played for row in table.rows) == 2 * table.games == 2 * len(outcomes)
    assert sum(row.margin for row in table.rows) == 0
    rated = {name for each in outcomes if not each.double_forfeit for name in each.names}
    for row in table.rows:
        if row.name in rated:
            assert row.rating_low <= row.rating <= row.rating_high
        else:
            assert row.rating is None
    CHECKS[format](rules, names, stages, table)


@pytest.mark.parametrize("bots", [2, 7, 12])
@pytest.mark.parametrize("format", ["round-robin", "gauntlet", "swiss"])
def test_the_order_of_entry_changes_nothing(format, bots):
    rules, names = Rules(format, games=1), bot_names(bots)
    reordered = names[:1] + names[:0:-1] if format == "gauntlet" else names[::-1]
    played = play_out(rules, names, by_chance(1))
    assert play_out(rules, reordered, by_chance(1)) == played
    assert standings(rules, reordered, *played) == standings(rules, names, *played)


@pytest.mark.parametrize("format", FORMATS)
def test_each_stage_follows_again_from_the_outcomes_in_any_order(format):
    rules, names = Rules(format, games=2), bot_names(11)
    stages, outcomes = play_out(rules, names, by_chance(2))
    for done, stage in enumerate(stages):
        earlier = [each for each in reversed(outcomes) if each.stage < done]
        assert next_stage(rules, names, stages[:done], earlier) == stage


@pytest.mark.parametrize("format", FORMATS)
def test_the_seed_changes_the_draw(format):
    draws = {play_out(Rules(format, 1, seed=s), bot_names(8), by_name)[0][0] for s in range(5)}
    assert len(draws) > 1


def test_default_games():
    assert [default_games(format) for format in FORMATS] == [20, 20, 2, 2]


@pytest.mark.parametrize(
    ("rules", "names", "message"),
    [
        (Rules("swis"), "ab", "Did you mean swiss"),
        (Rules(), "a", "at least two bots"),
        (Rules(), "", "at least two bots"),
        (Rules(), "aba", '2 bots are named "a"'),
        (Rules(games=0), "ab", "--games must be at least 1"),
        (Rules("knockout", rounds=3), "ab", "--rounds is only for a Swiss"),
        (Rules("swiss", rounds=0), "ab", "--rounds must be at least 1"),
    ],
)
def test_mistakes_are_named(rules, names, message):
    with pytest.raises(ArenaError, match=message):
        check(rules, list(names))
