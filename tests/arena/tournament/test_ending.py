"""Who wins a tournament that is stopped, or from which a bot is banned."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.tournament import exports
from arena.tournament.formats import FORMATS, next_stage
from arena.tournament.stages import Rules
from arena.tournament.standings import standings
from tests.support.simulated_tournaments import (
    always_drawn,
    bot_names,
    by_chance,
    by_name,
    play_out,
    play_stage,
)


def play_with_bans(rules, names, judge, bans):
    """`bans` gives the bot that is banned once so many games are over. Its games go on."""
    stages, outcomes = [], []
    while stage := next_stage(rules, names, stages, outcomes):
        assert not {name for p in stage.pairings for name in p.seating(0)} & set(rules.banned)
        for outcome in play_stage(len(stages), stage, judge):
            outcomes.append(outcome)
            if (name := bans.get(len(outcomes))) and name not in rules.banned:
                rules = replace(rules, banned=(*rules.banned, name))
        stages.append(stage)
    return standings(rules, names, stages, outcomes, is_ended=True)


@pytest.mark.parametrize("format", FORMATS)
def test_only_a_tournament_that_was_played_to_its_end_has_a_winner(format):
    rules, names = Rules(format, games=2), bot_names(5)
    stages, outcomes = play_out(rules, names, by_name)
    whole = standings(rules, names, stages, outcomes, is_ended=True)
    assert (whole.stopped, whole.winner) == (False, None if format == "gauntlet" else "bot000")
    for played in range(len(outcomes)):
        so_far = outcomes[:played]
        paired = stages[: so_far[-1].stage + 1] if so_far else []
        assert not standings(rules, names, paired, so_far).stopped
        cut = standings(rules, names, paired, so_far, is_ended=True)
        assert (cut.stopped, cut.winner) == (True, None)
    assert "Stopped" in exports.to_csv(cut)
    assert "Stopped" in exports.to_markdown(cut, "Cup")


def test_a_knockout_stopped_in_a_tied_final_has_no_winner_though_all_planned_games_are_played():
    rules, names = Rules("knockout", games=2), bot_names(2)
    stages, outcomes = play_out(rules, names, always_drawn)
    assert standings(rules, names, stages[:1], outcomes[:2], is_ended=True).stopped


def test_a_banned_bot_loses_its_latest_match_and_earlier_rounds_stand():
    table = play_with_bans(Rules("knockout", games=2), bot_names(8), by_name, {12: "bot000"})
    first, semi, final = (each.matches[0] for each in table.rounds)
    assert (first.through, first.decided_by) == ("bot000", "points")
    assert (semi.points, semi.through, semi.decided_by) == ((2, 0), "bot003", "ban")
    assert (final.names, table.winner) == (("bot003", "bot001"), "bot001")
    assert "Banned by the organiser" in table.notes[0]


@given(
    format=st.sampled_from(["round-robin", "swiss", "knockout"]),
    bots=st.integers(2, 9),
    bans=st.dictionaries(st.integers(1, 20), st.integers(0, 8), max_size=5),
    seed=st.integers(0, 99),
)
def test_whenever_bots_are_banned_it_ends_and_they_come_last(format, bots, bans, seed):
    names = bot_names(bots)
    bans = {games: names[number % bots] for games, number in bans.items()}
    table = play_with_bans(Rules(format, 2, seed=seed), names, by_chance(seed), bans)
    flags = [row.banned for row in table.rows]
    assert (flags, table.stopped) == (sorted(flags), False)
    assert table.winner not in {row.name for row in table.rows if row.banned}
