import pytest

from arena.tournament.formats import next_stage
from arena.tournament.formats.knockout import bracket
from arena.tournament.stages import Rules
from arena.tournament.standings import standings
from tests.support.simulated_tournaments import (
    always_drawn,
    bot_names,
    both_absent,
    by_name,
    play_out,
    play_stage,
)

RULES = Rules("knockout", games=2)


def final(judge, rules=RULES, names="ab"):
    return bracket(rules, names, *play_out(rules, names, judge))[-1].matches[0]


def test_the_best_seeds_meet_last():
    rounds = bracket(RULES, "12345678", *play_out(RULES, "12345678", by_name))
    assert [(each.title, ["".join(m.names) for m in each.matches]) for each in rounds] == [
        ("Quarter-finals", ["18", "45", "27", "36"]),
        ("Semi-finals", ["14", "23"]),
        ("Final", ["12"]),
    ]


def test_the_bracket_is_whole_before_any_game():
    first, last = bracket(RULES, "abc", [], [])
    assert [(m.names, m.decided_by) for m in first.matches] == [
        (("a", None), "bye"),
        (("b", "c"), None),
    ]
    assert last.matches[0].names == ("a", None)


@pytest.mark.parametrize("seed", range(4))
def test_points_decide(seed):
    match = final(by_name, Rules("knockout", 2, seed=seed), "ba")
    assert (match.through, match.decided_by) == ("a", "points")
    assert (match.names, match.points, match.margin) == (("b", "a"), (0, 2), -2)


def test_only_a_tied_match_gets_extra_games():
    def judge(first, second):
        return always_drawn(first, second) if first in "bc" else by_name(first, second)

    first = next_stage(RULES, "abcd", [], [])
    outcomes = list(play_stage(0, first, judge))
    extra = next_stage(RULES, "abcd", [first], outcomes)
    assert [(p.first, p.second, p.games, p.round) for p in extra.pairings] == [("b", "c", 2, 1)]
    outcomes += play_stage(1, extra, by_name)
    match = bracket(RULES, "abcd", [first, extra], outcomes)[0].matches[1]
    assert (match.through, match.decided_by, match.points) == ("b", "extra games", (3, 1))


def test_margin_decides_after_three_extra_pairs():
    match = final(lambda first, second: {"winner": 0, "margin": 5 if first == "b" else 1})
    assert (match.through, match.decided_by, match.played) == ("b", "margin", 8)


@pytest.mark.parametrize("judge", [always_drawn, both_absent])
def test_a_lot_ends_it_whatever_the_order_of_entry(judge):
    winners = set()
    for seed in range(10):
        rules = Rules("knockout", 2, seed=seed)
        match = final(judge, rules)
        assert (match.decided_by, match.through) == ("lot", final(judge, rules, "ba").through)
        winners.add(match.through)
    assert winners == {"a", "b"}


def test_a_match_in_play_is_not_decided():
    stages, outcomes = play_out(RULES, "ab", by_name)
    assert bracket(RULES, "ab", stages, outcomes[:1])[0].matches[0].through is None


def test_bots_rank_by_the_round_reached():
    names = bot_names(6)
    rows = standings(RULES, names, *play_out(RULES, names, by_name)).rows
    assert [row.name for row in rows] == names
    assert [row.rank for row in rows] == [1, 2, 3, 3, 5, 5]
    assert [row.tiebreaks["round"] for row in rows] == [3, 3, 2, 2, 1, 1]
    assert (rows[0].byes, rows[0].points) == (1, 4)
