"""Each bot's mistakes over many games."""

from collections.abc import Iterable

from pydantic import BaseModel

from arena.analysis.judgement import KINDS, Analysis, Kind


class Mistakes(BaseModel):
    """How often a bot made one kind of mistake, and the margin that it cost."""

    count: int = 0
    cost: int = 0


class BotSummary(BaseModel):
    """One bot's mistakes over many games."""

    name: str
    games: int = 0
    moves: int = 0
    solved: int = 0
    """Of its moves. Only these were judged."""
    thrown: int = 0
    """The games in which it made the losing move."""
    mistakes: dict[Kind, Mistakes]


def sum_up(analyses: Iterable[Analysis]) -> list[BotSummary]:
    """Add up each bot's mistakes. The bot that loses least in a solved move comes first."""
    bots: dict[str, BotSummary] = {}
    for analysis in analyses:
        for name in set(analysis.players):
            if name not in bots:
                bots[name] = BotSummary(name=name, mistakes={kind: Mistakes() for kind in KINDS})
            bots[name].games += 1
        for move in analysis.moves:
            bot = bots[analysis.players[move.seat]]
            bot.moves += 1
            bot.solved += move.exact
            bot.thrown += move.number == analysis.losing_move
            if move.kind and move.cost:
                bot.mistakes[move.kind].count += 1
                bot.mistakes[move.kind].cost += move.cost
    return sorted(bots.values(), key=lambda bot: (_cost_of_a_move(bot), bot.name))


def _cost_of_a_move(bot: BotSummary) -> float:
    return sum(each.cost for each in bot.mistakes.values()) / max(bot.solved, 1)
