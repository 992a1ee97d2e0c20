"""Tournaments played out by a function instead of by bots."""

import random

from arena.tournament.formats import next_stage
from arena.tournament.stages import Outcome


def outcome(first, second, winner, count=1, *, stage=0, **fields):
    defaults = {
        "double_forfeit": False,
        "distinct": count,
        "margin": 0,
        "forfeits": (None, None),
        "moves": (0, 0),
        "total_ms": (0.0, 0.0),
        "slowest_ms": (0.0, 0.0),
    }
    return Outcome(stage, (first, second), winner, count=count, **defaults | fields)


def bot_names(number):
    return [f"bot{index:03}" for index in range(number)]


def by_name(first, second):
    """The bot whose name sorts first always wins."""
    return {"winner": int(second < first), "margin": 1 if first < second else -1}


def always_drawn(first, second):
    return {"winner": None}


def both_absent(first, second):
    return {"winner": None, "double_forfeit": True, "forfeits": ("absent", "absent")}


def by_chance(seed):
    """Wins, draws and double forfeits at random."""
    chance = random.Random(seed)

    def judge(first, second):
        margin = chance.randint(-3, 4)
        if margin == 4:
            return both_absent(first, second)
        return {"winner": int(margin < 0) if margin else None, "margin": margin}

    return judge


def play_stage(index, stage, judge):
    for pairing in stage.pairings:
        for game in range(pairing.games):
            seats = (pairing.first, pairing.second)[:: -1 if game % 2 else 1]
            yield outcome(*seats, stage=index, **judge(*seats))


def play_out(rules, names, judge):
    """The stages and outcomes of a whole tournament."""
    stages, outcomes = [], []
    while stage := next_stage(rules, names, stages, outcomes):
        outcomes += play_stage(len(stages), stage, judge)
        stages.append(stage)
    return stages, outcomes
