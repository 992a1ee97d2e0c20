"""A bot that this arena launched: its process and its connection, as one Player."""

import asyncio
from pathlib import Path

from arena.protocol.messages import State
from arena.records.record import Forfeit, GameRecord, Printed
from arena.referee.player import Seat
from arena.referee.referee import GameVoided
from arena.runner.launcher import Launcher
from arena.runner.printed import PrintedOutput
from arena.runner.process import BotProcess
from arena.runner.source import PYTHON_KINDS, SANDBOX_FOLDER, BotSource, python_file
from arena.runner.tracebacks import add_dumped_stack
from arena.transport.connection import Connection
from arena.transport.loopback import LoopbackServer

_CONNECT_SECONDS = 60
_LAST_WORDS_LENGTH = 2000


class LocalBot:
    process: BotProcess
    _connection: Connection

    def __init__(self, source: BotSource) -> None:
        self.source = source
        self.ponder = False
        self._seat: Seat | None = None
        self._has_died = False

    async def launch(self, launcher: Launcher, server: LoopbackServer) -> None:
        """None of the bot's code runs before its hello, so any failure here is the arena's."""
        invitation = server.invite(self._on_death)
        try:
            self.process = await launcher.start(
                self.source, server.port, invitation.token, server.new_socket
            )
        except OSError as error:
            invitation.arrival.cancel()
            raise GameVoided(f"Cannot start a process for {self.source.name}: {error}.") from error
        exit_ = asyncio.ensure_future(self.process.exited.wait())
        try:
            await asyncio.wait(
                (invitation.arrival, exit_), timeout=_CONNECT_SECONDS, return_when="FIRST_COMPLETED"
            )
        finally:
            exit_.cancel()
            never_came = invitation.arrival.cancel() or self.process.exited.is_set()
            if never_came:
                await launcher.end(self.process)
        if never_came:
            said = self.process.dump.strip().rpartition("\n")[2] or "it did not connect"
            raise GameVoided(f"Cannot start a process for {self.source.name}: {said}")
        self._connection = invitation.arrival.result()
        self.ponder = self._connection.ponder
        self.process.on_exit = self._on_death

    @property
    def is_fit(self) -> bool:
        """Whether it can play another game: one that owes a reply may never come back."""
        return not self._has_died and not self._connection.owes_reply

    @property
    def is_hanging(self) -> bool:
        return not self._has_died and self._connection.owes_reply

    def join(self, seat: Seat) -> None:
        self._seat = seat
        self.process.output = PrintedOutput()
        self._connection.join(seat)
        if self._has_died:
            self._on_death()

    def show(self, state: State) -> None:
        self.process.output.at += len(state.moves)
        self._connection.show(state)

    async def complete(self, record: GameRecord, seat: int) -> None:
        """Add what only the process can tell: what it printed, and where it failed."""
        if forfeit := record.result.forfeit_of(seat):
            await self.explain(forfeit)
        self._seat = None
        output = self.process.output.by_move()
        if forfeit and forfeit.reason == "crash" and self.source.kind == "exec" and output:
            last_words = output[-1][1].rstrip()[-_LAST_WORDS_LENGTH:]  # its kind of traceback
            forfeit.detail = f"{forfeit.detail}\n{last_words}"
        if output:
            record.players[seat].output = [Printed(at=at, text=text) for at, text in output]

    async def explain(self, forfeit: Forfeit) -> None:
        if self._has_died and forfeit.detail is None:
            forfeit.detail = await self.process.cause_of_death()
        elif self.is_hanging:
            await self.process.dump_stack()
        else:
            return
        source = self.source
        if source.kind in PYTHON_KINDS:
            file = python_file(source.kind, source.target)
            file = Path(SANDBOX_FOLDER, file.name) if source.sandbox else file
            forfeit.detail = add_dumped_stack(forfeit.detail or "", self.process.dump, file)
        elif source.kind == "exec" and self.is_hanging:
            awaited = "the line `ready`" if forfeit.reason == "crash" else "each move as one line"
            forfeit.detail = f"{forfeit.detail} Does it print {awaited}, and flush its output?"

    def disconnect(self) -> None:
        self._connection.socket.transport.abort()

    def _on_death(self) -> None:
        self._has_died = True
        if self._seat:
            self._seat.forfeit("crash", None)
