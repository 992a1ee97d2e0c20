"""What `arena debug` says before and after it calls a bot."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from arena.authoring.debugging.moments import Moment
from arena.authoring.debugging.rerun import Rerun
from arena.authoring.debugging.tools import Cost
from arena.authoring.puzzles.puzzle import Puzzle
from arena.authoring.puzzles.report import Answer
from arena.cli.terminal import line, new_table, out, picture, scoreline
from arena.common.text import count, shorten
from arena.common.units import format_ms
from arena.games import find_game
from arena.packages.source import BotSource
from arena.protocol.reports import MAX_OWN_TEXT_BYTES_A_GAME, fitted
from arena.records import narration
from arena.records.record import GameRecord, state_at
from arena.runner.tracebacks import describe_exception

_MOST_COSTS = 15


class DebugView:
    """Tells of one rerun as it goes."""

    def __init__(self, bot: BotSource, record: GameRecord, moment: Moment, rerun: Rerun) -> None:
        self._bot = bot
        self._record = record
        self._moment = moment
        self._rerun = rerun
        self._player = record.players[moment.seat]
        self._has_changed = self._player.version not in (None, bot.version)

    def introduce(self, puzzle: Puzzle | None) -> None:
        title = puzzle and f"Puzzle {puzzle.number}: {puzzle.theme}, {puzzle.lines_left} lines left"
        _say(title or narration.title(self._record), "bold")
        if self._moment.why:
            _say(self._moment.why)
        if self._player.name != self._bot.name:
            _say(f"{self._bot.name} takes the seat of {self._player.name}.")
        elif self._has_changed:
            _say(f"{self._bot.name} has changed since that game.")

    def arrive(self) -> None:
        rerun, state = self._rerun, state_at(self._record, self._moment.at)
        if rerun.earlier_calls and not rerun.differences:
            _say(f"Replayed {count(rerun.earlier_calls, 'earlier call')}, with the same moves.")
        self._print_differences()
        if rerun.has_printed:
            _say("What it printed before this turn is left out.", "dim")
        if rerun.skipped_breakpoints:
            _say(
                f"Passed breakpoint() {count(rerun.skipped_breakpoints, 'time')} on the way.", "dim"
            )
        drawing = picture(state.draw_for(self._moment.seat))
        out.print("", scoreline(self._record.players, state.scores), "", drawing, "", sep="\n")
        at, moves = self._moment.at, self._record.moves
        turn = moves[at] if at < len(moves) else self._record.result.forfeit_of(self._moment.seat)
        if turn and turn.report:
            _say("In the game it reported:", "dim")
            out.say_block(narration.report_in_words(turn.report), indent=2)
            out.line()
        _say(f"{self._bot.name} chooses move {self._moment.at + 1}, with no clock:", "bold")

    def failed(self, error: BaseException, file: Path | None, *, hint: bool) -> None:
        at = self._rerun.at
        when = "while it loaded" if at is None else f"at move {at + 1}"
        if at is not None and at < self._moment.at:
            self._print_differences()
            when += f", on the way to move {self._moment.at + 1}"
        did = "was stopped" if isinstance(error, KeyboardInterrupt) else "crashed"
        _say(f"It {did} {when}:", "bold red")
        out.say_block(describe_exception(error, file), indent=2)
        if hint and file:
            _say("Add --pdb to look at its variables there.", "dim")

    def reported(self, facts: Mapping[str, object] | None) -> None:
        if facts and self._rerun.reply:
            report = fitted(facts, MAX_OWN_TEXT_BYTES_A_GAME)
            out.say_block(narration.report_in_words(report), indent=2)

    def answered(self, puzzle: Puzzle | None, *, is_timed: bool) -> None:
        """Say what the bot answered. `puzzle` is the position, if it is solved."""
        reply, moves = self._rerun.reply, self._record.moves
        if reply is None:
            _say("It loads and plays without a fault now. It was not its turn when the game ended.")
            return
        if reply.refusal:
            _say(f"Its move is invalid. {reply.refusal}", "red")
            return
        took = f" in {format_ms(reply.ms)}" if is_timed else ""
        then = ""
        if reply.at < len(moves) and moves[reply.at].move == reply.move:
            then = ", as in the game"
        elif reply.at < len(moves):
            then = f", where the game had {self._written(moves[reply.at].move)}"
        elif forfeit := self._record.result.forfeit_of(self._moment.seat):
            then = f", where it forfeited the game by {forfeit.reason}"
        _say(f"It plays {self._written(reply.move)}{took}{then}.", "bold")
        if puzzle:
            answer = Answer(puzzle, reply.move)
            _say(answer.verdict, "green" if answer.is_right else "yellow")

    def costs(self, costs: Sequence[Cost]) -> None:
        if not costs:
            return
        table = new_table(collapse_padding=True)
        table.add_column("Function", overflow="fold")
        for title in ("Calls", "Own time", "With callees"):
            table.add_column(title, justify="right", no_wrap=True)
        for cost in costs[:_MOST_COSTS]:
            times = (f"{ms:,.2f} ms" for ms in (cost.own_ms, cost.total_ms))
            table.add_row(line(cost.function), f"{cost.calls:,}", *times)
        out.print("", table, line("Profiling slows small functions most.", "dim"), sep="\n")

    def missed_crash(self) -> None:
        _say("pdb waited for a crash, and none came. To stop anyway, put breakpoint() in the bot.")

    def finish(self, again: str | None, *, hint: bool) -> None:
        if again:
            _say(f"Come back to it: {again}", "dim")
        if hint and self._bot.entry:
            _say("To step through it, add --pdb, or put breakpoint() in the bot.", "dim")

    def _print_differences(self) -> None:
        if not (differences := self._rerun.differences):
            return
        first = differences[0]
        now = "an invalid move" if first.refusal else self._written(first.move)
        cause = (
            "" if self._has_changed else " It may go by the clock, or by chance that is not seeded."
        )
        _say(
            f"It now plays otherwise in {len(differences)} of "
            f"{count(self._rerun.earlier_calls, 'earlier call')}, first at move {first.at + 1}: "
            f"{now} for {self._written(self._record.moves[first.at].move)}. The game's moves were "
            f"kept, so the position is the same, but what the bot remembers may not be."
            f"{cause}",
            "yellow",
        )

    def _written(self, move: Any) -> str:
        return shorten(find_game(self._record.game).write_moves([move]), 160)


def _say(text: str, style: str = "") -> None:
    out.say(text, style, soft_wrap=True)
