"""A game's record in words."""

import json

from arena.common.text import count, shorten
from arena.common.units import format_ms
from arena.games import find_game
from arena.protocol.reports import Report
from arena.records.record import Forfeit, GameRecord, MoveRecord

_NOTABLE_MS = 5
_FORFEITS = {
    "timeout": "ran out of time",
    "invalid_move": "kept sending invalid moves",
    "crash": "crashed",
    "disconnect": "lost its connection",
    "absent": "was absent",
    "resign": "resigned",
}


def title(record: GameRecord) -> str:
    game = find_game(record.game)
    first, second = (player.name for player in record.players)
    settings = game.describe(game.check_settings(record.settings))
    return f"Game {record.id}: {first} against {second}, {settings}"


def outcome(record: GameRecord) -> str:
    result = record.result
    names = [player.name for player in record.players]
    if result.reason == "completed":
        if result.winner is None:
            return f"A draw, {result.scores[0]}-{result.scores[1]}."
        scores = result.scores[result.winner], result.scores[1 - result.winner]
        return f"{names[result.winner]} wins {scores[0]}-{scores[1]}."
    forfeits = filter(None, map(result.forfeit_of, (0, 1)))
    causes = " and ".join(f"{names[each.seat]} {_forfeit_in_words(each)}" for each in forfeits)
    verdict = "Nobody" if result.winner is None else names[result.winner]
    return f"{verdict} wins: {causes}."


def _forfeit_in_words(forfeit: Forfeit) -> str:
    return "did not load" if forfeit.loading else _FORFEITS.get(forfeit.reason, "forfeited")


def move_in_words(game: str, move: MoveRecord) -> str:
    remarks = ["opening" if move.opening else format_ms(move.ms)]
    if move.starved_ms and move.starved_ms >= max(_NOTABLE_MS, move.ms / 10):
        remarks.append(f"of which other programs took {format_ms(move.starved_ms)}")
    if move.invalid:
        remarks.append(f"after {count(move.invalid, 'invalid move')}")
    return f"{shorten(find_game(game).write_moves([move.move]), 160)} ({', '.join(remarks)})"


def report_in_words(report: Report) -> str:
    """Return the numbers in one line, and under them each text."""
    numbers, texts = [], []
    for name, fact in report.items():
        if isinstance(fact, str):
            texts.append(f"{name}: {fact}")
        elif fact is None or isinstance(fact, bool):
            numbers.append(f"{name} {json.dumps(fact)}")
        else:
            sign = "+" if name == "value" and fact > 0 else ""
            numbers.append(f"{name} {sign}{fact:{',' if isinstance(fact, int) else 'g'}}")
    return "\n".join(filter(None, [", ".join(numbers), *texts]))
