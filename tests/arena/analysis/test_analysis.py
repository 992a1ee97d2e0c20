from functools import partial

import pytest

from arena.analysis import Analysis, analyze, analyze_stored, can_analyze, stored_analysis
from arena.analysis.verdict import with_verdict
from arena.common.errors import ArenaError
from arena.storage.store import Store
from bots import chain_analysis, safe_move
from tests.support.bot_positions import line_values, lines_left, play, position, random_game
from tests.support.solving import moves_of, record_of

FOREVER = 3600
ROW = (6, 2)
TOP_AND_BOTTOM = [[[x, y], [x + 1, y]] for x in range(5) for y in range(2)]


def random_record(dots, seed, length=None):
    return record_of(dots, [move for _, move in random_game(dots, seed)][:length])


def judged(dots, undrawn, move):
    """The analysis of `move`, played when only `undrawn` were left."""
    drawn = [line for line in lines_left(position(dots)) if line not in undrawn]
    return analyze(record_of(dots, [*drawn, move]), FOREVER).moves[-1]


def upright(x, y=0):
    return [[x, y], [x, y + 1]]


@pytest.mark.parametrize("seed", range(8))
def test_every_move_is_judged_as_minimax_judges_it(seed):
    record = random_record((3, 3), seed)
    analysis, state = analyze(record, FOREVER), position((3, 3))
    for move, margin in zip(analysis.moves, analysis.margins, strict=False):
        values = line_values(state)
        best = max(value for _, value in values)
        lead = state.scores[move.seat] - state.scores[1 - move.seat]
        assert move.exact
        assert move.before == lead + best == (-margin if move.seat else margin)
        assert [move.move, best - move.cost] in map(list, values)
        assert [move.best, best] in map(list, values)
        assert move.after == move.before - move.cost
        assert (move.kind is None) == (move.cost == 0) == (move.best == move.move)
        state.play(move.move)
    assert analysis.margins[-1] == state.scores[0] - state.scores[1]


def test_a_missed_box():
    move = judged((4, 2), [upright(0), upright(3), [[2, 0], [3, 0]]], upright(3))
    assert (move.cost, move.kind, move.best) == (2, "missed_box", upright(0))


def test_a_missed_double_deal():
    undrawn = [upright(3), upright(4), *(upright(x, 1) for x in range(5))]
    move = judged((5, 3), undrawn, upright(3))
    assert (move.cost, move.kind, move.best) == (4, "missed_double_deal", upright(4))


def test_a_wrong_sacrifice():
    undrawn = [upright(0), [[0, 0], [1, 0]], *(upright(x, 1) for x in range(5))]
    move = judged((5, 3), undrawn, upright(0, 1))
    assert (move.before - move.after, move.kind) == (6, "wrong_sacrifice")


@pytest.mark.parametrize("seed", range(20))
def test_the_losing_move_is_the_last_to_change_the_result(seed):
    record = random_record((4, 3), seed)
    analysis = analyze(record, FOREVER)
    results = [(margin > 0) - (margin < 0) for margin in analysis.margins]
    number = analysis.losing_move or 0
    assert len(set(results[number:])) == 1
    if number:
        culprit = analysis.moves[number - 1]
        assert results[number - 1] != results[number]
        assert culprit.seat != record.result.winner
        assert analysis.verdict.startswith(f"{analysis.players[culprit.seat]} threw the")
        (x1, y1), (x2, y2) = culprit.move
        assert f"move {number}: {x1},{y1}-{x2},{y2} " in analysis.verdict


def test_a_game_lost_from_the_start():
    analysis = analyze(random_record((2, 2), 0), FOREVER)
    assert analysis.losing_move is None
    assert "lost for ann from the start" in analysis.verdict


def test_a_forfeit_is_judged_from_where_it_stopped():
    analysis = analyze(record_of(ROW, TOP_AND_BOTTOM), FOREVER)
    assert analysis.margins[-1] == -5
    assert analysis.losing_move is None
    assert analysis.verdict.endswith("a win by 5 for bob.")


@pytest.mark.parametrize("length", [0, 3])
def test_a_forfeit_out_of_reach(length):
    analysis = analyze(random_record((12, 12), 0, length), FOREVER)
    assert analysis.margins == [None] * (length + 1)
    assert "unsolved" in analysis.verdict


def test_moves_out_of_reach_claim_nothing():
    state = play((8, 8), [chain_analysis.calculate_move, safe_move.calculate_move], seed=1)
    seen = []
    analysis = analyze(record_of((8, 8), moves_of(state)), 0.3, seen.append)
    unsolved = len(analysis.moves) - analysis.solved
    assert unsolved > 20
    assert seen == list(range(1, analysis.solved + 1))
    assert all(move.exact for move in analysis.moves[unsolved:])
    for move in analysis.moves[:unsolved]:
        assert {move.before, move.after, move.cost, move.best, move.kind} == {None}
    assert analysis.margins[:unsolved] == [None] * unsolved


def test_every_move_has_a_chance_and_only_a_proof_is_sure():
    state = play((6, 6), [chain_analysis.calculate_move, safe_move.calculate_move], seed=1)
    analysis = analyze(record_of((6, 6), moves_of(state)), 0.05)
    assert 0 < analysis.solved < 60
    for move, before in zip(analysis.moves, analysis.chances, strict=False):
        assert move.chance_before == pytest.approx(1 - before if move.seat else before)
        if move.exact:
            assert move.chance_before == (move.before > 0)
            assert move.chance_after == (move.after > 0)
        else:
            assert 0.01 <= move.chance_before <= 0.99


def verdict_with(chances):
    """Of a game that ann lost, if these were her chances before its first solved move."""
    record = next(r for r in map(partial(random_record, (4, 4)), range(9)) if r.result.winner)
    known = len(record.moves) + 1 - len(chances)
    moves = [
        {"number": at + 1, "seat": at % 2, "move": each.move}
        | ({"exact": True, "before": 1, "after": 1} if at >= len(chances) else {})
        for at, each in enumerate(record.moves)
    ]
    analysis = Analysis(
        id=1,
        players=("", ""),
        seconds=1,
        moves=moves,
        margins=[None] * len(chances) + [-1] * known,
        chances=chances + [0] * known,
        losing_move=None,
        verdict="",
    )
    return with_verdict(record, analysis)


def test_the_likely_turning_point_is_the_losers_steepest_fall_since_it_last_led():
    analysis = verdict_with([0.99, 0.4, 0.9, 0.7, 0.6, 0.2, 0.15, 0.03])
    assert (analysis.losing_move, analysis.turning_point, analysis.key_move) == (None, 5, 5)
    assert analysis.verdict == (
        "ann was already lost after move 8, and the moves up to there are unsolved. The likely "
        "turning point is move 5, where the estimated chance of ann fell from 60% to 20%."
    )


def test_a_slow_slide_has_no_turning_point():
    analysis = verdict_with([0.3, 0.25, 0.2, 0.15, 0.1, 0.05])
    assert analysis.key_move is None
    assert "likely" not in analysis.verdict


def test_the_store_answers_until_more_time_is_allowed(tmp_path):
    record = random_record((4, 4), 1)
    with Store(tmp_path / "a.db", create=True) as store:
        store.games.add([record])
        assert stored_analysis(store, 1) is None
        hurried = analyze_stored(store, 1, 1e-9)
        assert hurried.solved < 24
        assert analyze_stored(store, 1, 1e-10) == hurried
        whole = analyze_stored(store, 1, FOREVER)
        assert whole.margins == analyze(record, FOREVER).margins
        assert analyze_stored(store, 1, 2 * FOREVER) == stored_analysis(store, 1) == whole
        store.games.save_analysis(1, "{not json")
        assert stored_analysis(store, 1) is None


def test_what_was_proven_earlier_is_kept():
    record = random_record((4, 4), 2)
    whole = analyze(record, FOREVER)
    assert analyze(record, 0, earlier=whole).moves == whole.moves


def test_the_json_form_reads_back():
    analysis = analyze(random_record((3, 3), 1), FOREVER)
    assert Analysis.model_validate_json(analysis.model_dump_json()) == analysis


def test_other_games_are_refused():
    record = random_record((2, 2), 0).model_copy(update={"game": "boggle"})
    assert not can_analyze(record)
    with pytest.raises(ArenaError, match="Only Dots and Boxes"):
        analyze(record)
