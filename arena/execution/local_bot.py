"""A bot that this arena launched: its process and its connection, as one Player."""

import asyncio
import time
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

from arena.common.errors import ArenaFault
from arena.execution.job import report_bytes_of
from arena.protocol.messages import State
from arena.protocol.reports import Report, fitted, joined
from arena.records.record import Forfeit, GameRecord, Printed, Reason
from arena.referee.countdown import Meter
from arena.referee.player import Seat
from arena.referee.referee import GameVoided
from arena.runner.launcher import Launcher
from arena.runner.preparation import PreparedBot
from arena.runner.printed import PrintedOutput
from arena.runner.process import BotProcess
from arena.runner.tracebacks import add_dumped_stack
from arena.transport.connection import Connection
from arena.transport.local_socket import LocalSocket

_LAST_WORDS_LENGTH = 2000
_SPARE_RELOAD_SECONDS = 1
_WHY_SLOW_TO_LOAD = "Its code outside any function, which runs as it loads, had not ended."


class LocalBot:
    """A Player to the referee, and a Seat to its own connection.

    Standing between them, it pauses a sandboxed bot whenever that has answered. It also gives a bot
    that fails to load in a used process a second try in a new one, of which the game sees nothing.
    """

    process: BotProcess
    _connection: Connection

    def __init__(self, bot: PreparedBot, launcher: Launcher) -> None:
        self.source = bot.source
        self.ponder = False
        self.cores: Collection[int] = ()
        self.shares_cores_with: LocalBot | None = None
        self.on_idle_death: Callable[[], object] = lambda: None
        self._bot = bot
        self._launcher = launcher
        self._seat: Seat | None = None
        self._has_died = False
        self._joined_at = 0.0
        self._first_load_seconds: float | None = None
        """How long this process took to load the bot the first time, once it has tried."""
        self._reload_timer: asyncio.TimerHandle | None = None
        """Set while a used process loads the bot."""
        self._replacement: asyncio.Task[None] | None = None
        self._fault: ArenaFault | None = None
        self._refused_at: dict[int, list[str | None]] = {}
        """Where its invalid moves of this game came from, by the number of moves before them."""

    async def launch(self) -> None:
        """Start its process. Raises GameVoided: none of the bot's code runs before its hello."""
        socket, has_come = LocalSocket(), False
        cannot = f"Cannot start a process for {self.source.name}"
        try:
            process = await self._launcher.start(self._bot, socket)
        except OSError as error:
            raise GameVoided(f"{cannot}: {error}.") from error
        try:
            if await socket.arrives() and process.sandbox:
                await asyncio.to_thread(process.sandbox.find_processes)
            has_come = not (socket.transport.is_closing() or process.exited.is_set())
        finally:
            if not has_come:
                await self._launcher.end(process)
        if not has_come:
            said = process.dump.strip().rpartition("\n")[2] or "it did not connect"
            raise GameVoided(f"{cannot}: {said}")
        self.process, self._connection = process, socket.connection
        self.ponder = self._connection.ponder
        self._has_died, self._first_load_seconds = False, None
        process.attach_meter()
        process.on_exit = socket.on_closed = partial(self._on_death, process)

    async def pin(self, cores: Collection[int]) -> None:
        self.cores = cores
        if self.process.sandbox and self.process.sandbox.cores != cores:
            await asyncio.to_thread(self.process.sandbox.pin, cores)

    async def leave_game(self) -> None:
        """Let go of its game, which has ended or was cancelled."""
        self._seat = self.shares_cores_with = None
        self._stop_reload_timer()
        self.process.pause()
        if replacement := self._replacement:
            replacement.cancel()
            await asyncio.wait([replacement])

    async def end(self) -> None:
        self._has_died = True
        await self._launcher.end(self.process)

    @property
    def is_fit(self) -> bool:
        """Whether it can play another game: one that owes a reply may never come back."""
        return not self._has_died and not self._connection.owes_reply

    @property
    def is_hanging(self) -> bool:
        return not self._has_died and self._connection.owes_reply

    # As a Player

    def join(self, seat: Seat) -> None:
        self._seat, self.start = seat, seat.start
        self.process.output = PrintedOutput(keeps_lines_whole=bool(self.source.command))
        self._refused_at = {}
        self._joined_at = time.monotonic()
        if self._first_load_seconds is not None:
            patience = 1.2 * self._first_load_seconds + _SPARE_RELOAD_SECONDS
            self._reload_timer = asyncio.get_running_loop().call_later(patience, self._replace)
        if self.shares_cores_with:
            self.shares_cores_with.process.pause()  # it may never have finished loading
        seat.load(self.process.meter)
        self._connection.join(self)
        self.process.resume()
        if self._has_died:
            self._on_death(self.process)

    def show(self, state: State) -> None:
        if self._replacement is None:
            if state.moves and state.moves[-1]["seat"] == self.start.seat:
                # Its reply was read just now, perhaps ahead of what it printed before that.
                self.process.collect_output()
            self.process.output.at += len(state.moves)
            if state.gamestate.get("InvalidMove"):
                places = self._refused_at.setdefault(self.process.output.at, [])
                places.append(self._connection.returned_at)
            self._connection.show(state)
            if state.time_left_ms is not None:
                self.process.resume()

    # As a Seat

    def ready(self) -> None:
        self._stop_reload_timer()
        self._note_load()
        self.process.pause()
        if self._seat:
            self._seat.ready()

    def load(self, meter: Meter | None) -> None:
        if self._seat:
            self._seat.load(meter)

    def move(
        self, turn: int, move: Any, unsendable: str | None = None, report: Report | None = None
    ) -> None:
        self.process.pause()
        if self._seat:
            self._seat.move(turn, move, unsendable, report)

    def forfeit(self, reason: Reason, detail: str | None) -> None:
        if self._reload_timer:
            self._replace()
        elif self._seat and self._replacement is None:
            self._note_load()
            self.process.pause()
            self._seat.forfeit(reason, detail)

    # After the game

    async def complete(self, record: GameRecord, seat: int) -> None:
        """Add what only the process can tell: what it printed, and where it failed."""
        self.process.collect_output()
        if forfeit := record.result.forfeit_of(seat):
            await self.explain(forfeit)
        for at, (place, *_) in self._refused_at.items():
            if place and at < len(record.moves):
                record.moves[at].refusal = f"{record.moves[at].refusal} ({place})"
        if output := self.process.output.by_move():
            record.players[seat].output = [
                Printed(at=at, text=self._bot.with_authors_paths(text)) for at, text in output
            ]

    async def explain(self, forfeit: Forfeit) -> None:
        """Add to a forfeit's detail. Raises GameVoided if it was the arena's fault after all."""
        if self._fault:
            raise self._fault
        self.process.collect_output()
        is_hanging = self.is_hanging
        is_unexplained = self._has_died and forfeit.detail is None
        if is_unexplained:
            forfeit.detail = await self.process.cause_of_death()
        elif is_hanging:
            await self.process.dump_stack()
            if forfeit.reason == "timeout" and (facts := self.process.dumped_report):
                late = fitted(facts, report_bytes_of(self.source))
                forfeit.report = joined(forfeit.report, late)
        if place := self._place_of_invalid_move(forfeit):
            forfeit.detail = f"{forfeit.detail} ({place})"
        elif self.source.entry and (is_unexplained or is_hanging):
            if is_hanging and forfeit.loading:
                forfeit.detail = f"{forfeit.detail} {_WHY_SLOW_TO_LOAD}"
            file = Path(self._bot.launch.top or "", self._bot.launch.target)
            forfeit.detail = add_dumped_stack(forfeit.detail or "", self.process.dump, file)
        elif self.source.command:
            self._explain_program(forfeit, is_hanging)
        forfeit.detail = forfeit.detail and self._bot.explained(forfeit.detail)

    def _place_of_invalid_move(self, forfeit: Forfeit) -> str | None:
        """Return where its last invalid move came from, if the forfeit quotes that move."""
        if forfeit.reason == "invalid_move":
            return self._connection.returned_at
        places = self._refused_at.get(self.process.output.at)
        return places[-1] if places and forfeit.reason == "timeout" else None

    def _explain_program(self, forfeit: Forfeit, is_hanging: bool) -> None:
        if is_hanging:
            awaited = "the line `ready`" if forfeit.reason == "crash" else "each move as one line"
            forfeit.detail = f"{forfeit.detail} Does it print {awaited}, and flush its output?"
        if forfeit.reason == "crash" and (output := self.process.output.by_move()):
            last_words = output[-1][1].rstrip()[-_LAST_WORDS_LENGTH:]  # its kind of traceback
            forfeit.detail = f"{forfeit.detail}\n{last_words}"

    def _note_load(self) -> None:
        if self._first_load_seconds is None:
            self._first_load_seconds = time.monotonic() - self._joined_at

    def _on_death(self, process: BotProcess) -> None:
        if process is self.process and self._replacement is None:
            self._has_died = True
            if self._seat:
                self.forfeit("crash", None)
            else:
                self.on_idle_death()

    def _stop_reload_timer(self) -> None:
        if self._reload_timer:
            self._reload_timer.cancel()
        self._reload_timer = None

    def _replace(self) -> None:
        self._stop_reload_timer()
        self.load(None)
        self._replacement = asyncio.create_task(self._start_again())

    async def _start_again(self) -> None:
        try:
            await self.end()
            await self.launch()
            await self.pin(self.cores)
        except ArenaFault as error:
            self._fault = error
        finally:
            self._replacement = None
        if self._seat and self._fault:
            self._seat.forfeit("crash", str(self._fault))
        elif self._seat:
            self.join(self._seat)
