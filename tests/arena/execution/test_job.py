"""Which games may count for marks."""

from dataclasses import replace

import pytest

import arena
from arena.common.errors import ArenaFault
from arena.execution.job import GameJob, GameStarved, require_fair
from arena.packages.source import BotSource
from arena.records.record import Forfeit
from arena.tournament import kinds
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules

BOTS = [BotSource("team", "upload", ""), BotSource("greedy", "house", "bots.greedy")]


def job_of(kind, **spec):
    settings = {"dots": [3, 3], "move_ms": 1000}
    return Plan(kind=kind, game="dots", settings=settings, rules=Rules(), bots=BOTS).job(
        GameJob, BOTS, **spec
    )


@pytest.fixture
def record():
    return arena.play("random", "greedy", boxes="2x2", seed=1)


@pytest.mark.parametrize("kind", [kinds.MARKING_MATCH, kinds.MARKING_FINAL, kinds.HOSTED_FINAL])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_starved_game_counts_for_no_mark_or_final_whoever_won(record, kind, seat):
    require_fair(job_of(kind), record)
    for move in record.moves:
        if move.seat == seat:
            move.cpu_ms, move.starved_ms = 800, 150
    with pytest.raises(GameStarved, match="The machine is busy"):
        require_fair(job_of(kind), record)
    require_fair(job_of(kinds.TOURNAMENT), record)


def test_a_house_bots_forfeit_is_no_win_though_a_puzzles_empty_seat_may_resign(record):
    job = job_of(kinds.MARKING_MATCH)
    record.result.forfeits = [Forfeit(seat=0, reason="crash")]
    require_fair(job, record)
    record.result.forfeits = [Forfeit(seat=1, reason="timeout", detail="No valid move.")]
    with pytest.raises(ArenaFault, match=r"greedy forfeited.*No valid move"):
        require_fair(job, record)
    require_fair(replace(job, spec=replace(job.spec, puzzle_seat=0)), record)
