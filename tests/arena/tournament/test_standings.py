import json

import pytest

from arena.tournament.formats import FORMATS, next_stage
from arena.tournament.stages import Pairing, Rules, Stage
from arena.tournament.standings import standings
from tests.support.simulated_tournaments import (
    always_drawn,
    bot_names,
    by_chance,
    by_name,
    outcome,
    play_out,
)


def table(names, *outcomes, format="round-robin"):
    rules = Rules(format)
    return standings(rules, names, [next_stage(rules, names, [], [])], outcomes)


def wins(text):
    """`ab` is a game that a won against b."""
    return [outcome(winner, loser, 0) for winner, loser in text.split()]


def order(result):
    return " ".join(f"{row.rank}{row.name}" for row in result.rows)


def test_a_match_of_two_has_no_tie_break_but_the_margin():
    result = table("ab", outcome("a", "b", 0, margin=1), outcome("b", "a", 0, margin=3))
    assert (order(result), result.tiebreak_columns) == ("1b 2a", {})
    assert result.tiebreaks == "Ranked by points, then by margin."
    assert table("abc", *wins("ab")).tiebreak_columns


def test_a_row_adds_up_both_seats():
    timed = {"moves": (10, 30), "total_ms": (20.0, 300.0), "slowest_ms": (7.0, 90.0)}
    result = table(
        "ab",
        outcome("a", "b", 0, 3, margin=9, **timed),
        outcome("b", "a", 0, 1, margin=2, **timed),
        outcome("b", "a", None, 1),
        outcome("b", "a", 1, 2, forfeits=("timeout", None)),
    )
    a, b = result.rows
    assert (a.played, a.wins, a.draws, a.losses, a.points, a.margin) == (7, 5, 1, 1, 5.5, 7)
    assert (a.mean_ms, a.slowest_ms, a.forfeits, b.forfeits) == (8, 90, {}, {"timeout": 2})
    assert (result.crosstable["b"]["a"].points, result.crosstable["b"]["a"].margin) == (1.5, -7)
    assert a.rating == -b.rating > 0


def test_a_double_forfeit_is_an_unrated_loss_for_both():
    both = outcome("a", "b", None, 5, double_forfeit=True, forfeits=("crash", "absent"))
    result = table("ab", outcome("a", "b", 0), both)
    assert [(row.losses, row.draws, row.points) for row in result.rows] == [(5, 0, 1), (6, 0, 0)]
    assert result.rows[0].rating == table("ab", outcome("a", "b", 0)).rows[0].rating
    assert "Both bots forfeited 5 games" in result.notes[-1]


def test_the_games_that_a_busy_machine_affected_are_counted():
    result = table("ab", outcome("a", "b", 0, 5, starved=2), outcome("b", "a", 0, 5, starved=1))
    assert result.as_json()["starved_games"] == 3
    assert "affected 3 of the 10 games" in result.notes[-1]
    assert "busy" not in " ".join(table("ab", outcome("a", "b", 0)).notes)


def test_a_bot_with_no_rated_game_has_no_rating():
    both = outcome("b", "c", None, double_forfeit=True, forfeits=("crash", "crash"))
    result = table("abcd", outcome("a", "b", 0, 20), both)
    rows = {row["name"]: row for row in json.loads(json.dumps(result.as_json()))["standings"]}
    for name in "cd":
        assert [rows[name][key] for key in ("rating", "rating_low", "rating_high")] == [None] * 3
    assert rows["a"]["rating"] == table("ab", outcome("a", "b", 0, 20)).rows[0].rating
    assert [row.rating for row in table("ab").rows] == [None, None]


def test_head_to_head_comes_before_margin():
    games = [*wins("ba bc db ad cd"), outcome("a", "c", 0, margin=25)]
    assert order(table("abcd", *games)) == "1b 2a 3c 4d"


def test_sonneborn_berger_prefers_wins_over_stronger_bots():
    result = table("abcd", outcome("a", "b", None), *wins("bc ad cd"), outcome("c", "d", None))
    assert order(result) == "1b 2a 3c 4d"
    assert [row.tiebreaks["sonneborn_berger"] for row in result.rows] == [2.25, 1.25, 0.75, 0.75]


def test_margin_breaks_a_circle_and_a_true_tie_shares_its_rank():
    assert order(table("abc", *wins("ab bc"), outcome("c", "a", 0, margin=3))) == "1c 2b 3a"
    assert order(table("dcba", *wins("ab bc ca ad bd cd"))) == "1a 1b 1c 4d"


def test_a_gauntlet_puts_its_runner_below_those_who_beat_it():
    games = wins("ax ax xa xb xb xb xc xc cx")
    assert order(table("xabc", *games, format="gauntlet")) == "1a 2x 3c 4b"


def test_swiss_byes_and_buchholz():
    stages = [Stage((Pairing("a", "b", 2, 1),), ("c",)), Stage((Pairing("c", "a", 2, 2),), ("b",))]
    outcomes = [outcome("a", "b", 0, 2), outcome("c", "a", None, 2, stage=1)]
    result = standings(Rules("swiss", 2, 2), "abc", stages, outcomes)
    figures = [(row.name, row.points, row.byes, row.tiebreaks["buchholz"]) for row in result.rows]
    assert figures == [("c", 3, 1, 6), ("a", 3, 0, 5), ("b", 2, 1, 5)]
    assert "A bye is worth 2 points" in result.notes[-1]


@pytest.mark.parametrize(("winner", "ranked"), [(0, "1a 2c 3b"), (None, "1a 1b 1c")])
def test_the_bye_of_the_only_round_is_a_draw(winner, ranked):
    stages = [Stage((Pairing("a", "b", 2, 1),), ("c",))]
    result = standings(Rules("swiss", 2, 1), "abc", stages, [outcome("a", "b", winner, 2)])
    assert order(result) == ranked
    assert "A bye is worth 1 point, as much as drawing" in result.notes[-1]


@pytest.mark.parametrize("format", FORMATS)
def test_before_any_game_everyone_is_level(format):
    for result in table("abcd", format=format), standings(Rules(format), "abcd", [], []):
        assert order(result) == "1a 1b 1c 1d"
        assert result.notes == ("No game has finished yet.",)


def test_a_bye_gives_no_head_start():
    assert order(table("abc", format="swiss")) == "1a 1b 1c"


@pytest.mark.parametrize("format", FORMATS)
def test_every_moment_of_a_tournament_has_plain_json(format):
    rules, names = Rules(format, 2), bot_names(5)
    stages, outcomes = play_out(rules, names, by_chance(3))
    for done in range(1, len(outcomes) + 1):
        started = stages[: outcomes[done - 1].stage + 1]
        document = standings(rules, names, started, outcomes[:done]).as_json()
        assert json.loads(json.dumps(document, allow_nan=False)) == document
        played = [match["played"] for each in document["rounds"] for match in each["matches"]]
        assert document["games"] == sum(played) == done


def test_close_neighbours_are_named():
    routs = [outcome("a", "b", 0, 30), outcome("a", "c", 0, 30)]
    result = table("abc", *routs, outcome("b", "c", 0, 16), outcome("b", "c", 1, 14))
    assert result.notes == ("b and c cannot yet be told apart, with 95% confidence.",)
    assert [row.close_to_next for row in result.rows] == [False, True, False]


def test_clear_gaps_are_said_to_be_clear():
    result = standings(Rules(), "abcde", *play_out(Rules(), "abcde", by_name))
    assert result.notes[0].startswith("Every bot can be told apart")


def test_forty_bots_get_one_short_sentence():
    def two_classes(first, second):
        return (
            by_name(first, second) if (first < "bot025") != (second < "bot025") else {"winner": 0}
        )

    rules, names = Rules(games=2), bot_names(40)
    for judge, where in (two_classes, "in places 1-25 and 26-40"), (always_drawn, "anywhere"):
        (note,) = standings(rules, names, *play_out(rules, names, judge)).notes
        assert where in note
        assert len(note) < 100


def test_ratings_that_contradict_the_table_are_pointed_out():
    result = table("abc", outcome("a", "b", 0, 30), outcome("b", "c", 0, 40))
    assert order(result) == "1b 2a 3c"
    assert "clearly favour a over b" in result.notes[1]


def test_repeated_games_prove_nothing_more():
    result = table("ab", outcome("a", "b", 0, 10, distinct=1), outcome("b", "a", 1, 10, distinct=1))
    assert (result.games, result.repeated_games, result.rows[0].close_to_next) == (20, 18, True)
    assert "18 of the 20 games" in result.notes[1]
    assert "--opening" in result.notes[1]


def test_a_name_in_a_note_cannot_steer_a_terminal():
    name = "\x1b[2J\n"
    assert table(["a", name], outcome("a", name, 0)).notes[0].startswith("a and \\x1b[2J\\n ")
