"""One recorded game as terminal text: a position, or the whole story."""

from collections.abc import Iterator

from rich.text import Text

from arena.analysis import Analysis
from arena.cli.terminal import block, in_seat, line, picture, scoreline
from arena.cli.views.analysis_view import remark
from arena.records import narration
from arena.records.record import GameRecord, state_at, states


def position(record: GameRecord, at: int, analysis: Analysis | None = None) -> Iterator[Text]:
    """The board after `at` moves, with that move and what was printed while it was chosen."""
    state = state_at(record, at, reveal=True)
    yield scoreline(record.players, state.scores)
    yield Text()
    yield picture(state.draw())
    yield Text()
    if at:
        yield from _move(record, at, f"Move {at} of {len(record.moves)}: ")
    else:
        yield line(f"Before move 1 of {len(record.moves)}.")
    if analysis and at:
        yield remark(analysis, analysis.moves[at - 1])
    if at == len(record.moves):
        yield from _ending(record)
    if analysis and at in (0, analysis.key_move, len(record.moves)):
        yield line(analysis.verdict, "bold")


def story(record: GameRecord, analysis: Analysis | None = None) -> Iterator[Text]:
    """Every move, with any mistake that the analysis found, then the final board."""
    for at, state in enumerate(states(record, reveal=True)):
        if at:
            score = "-".join(map(str, state.scores))
            yield from _move(record, at, f"{at:>4}. {score:>7}  ")
            if analysis and (analysis.moves[at - 1].cost or at == analysis.key_move):
                yield Text.assemble(" " * 6, remark(analysis, analysis.moves[at - 1]))
    yield Text()
    yield scoreline(record.players, state.scores)
    yield Text()
    yield picture(state.draw())
    yield Text()
    yield from _ending(record)
    if analysis:
        yield line(analysis.verdict, "bold")


def _move(record: GameRecord, number: int, prefix: str) -> Iterator[Text]:
    move = record.moves[number - 1]
    name = in_seat(record.players[move.seat].name, move.seat)
    yield Text.assemble(prefix, name, " ", line(narration.move_in_words(record.game, move)))
    if move.refusal:
        yield block(move.refusal, "yellow", indent=6)
    if move.report:
        yield block(narration.report_in_words(move.report), "dim", indent=6)
    yield from _printed(record, range(number - 1, number))


def _ending(record: GameRecord) -> Iterator[Text]:
    yield from _printed(record, range(len(record.moves), 2**63 - 1))
    yield line(narration.outcome(record), "bold")
    for forfeit in record.result.forfeits:
        if forfeit.detail:
            yield block(f"{record.players[forfeit.seat].name}: {forfeit.detail}", "red")
        if forfeit.report:
            yield block(narration.report_in_words(forfeit.report), "dim", indent=6)


def _printed(record: GameRecord, moments: range) -> Iterator[Text]:
    for player in record.players:
        if text := "".join(each.text for each in player.output if each.at in moments):
            yield line(f"      {player.name} printed:", "dim")
            yield block(text, indent=8)
