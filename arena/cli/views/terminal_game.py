"""One game with people in it: what they are shown and asked. It knows no game's rules."""

import asyncio
import time
from dataclasses import dataclass, replace
from typing import Any

from rich.console import Console
from rich.text import Text

from arena.cli.terminal import block, in_seat, line, picture, scoreline
from arena.cli.views.prompt import Prompt, clock_face
from arena.common.errors import InvalidMove
from arena.execution.executor import Watcher
from arena.execution.job import GameJob
from arena.execution.local import LocalExecutor
from arena.games import find_game
from arena.games.base import Drawing, Guide
from arena.protocol.messages import State
from arena.records import narration
from arena.records.record import GameRecord
from arena.referee.clock import RefereeClock
from arena.referee.player import Seat
from arena.referee.referee import Referee

_COMMANDS = {"help": "help", "?": "help", "board": "board", "done": "done"}
_COMMANDS |= dict.fromkeys(("quit", "exit", "resign", "q"), "quit")


@dataclass(frozen=True)
class MoveRequest:
    """The referee's call for a move."""

    seat: Seat
    turn: int
    refusal: str | None


class Person:
    """A player that passes the referee's calls for a move on to the terminal."""

    ponder = False

    def __init__(self, requests: asyncio.Queue[MoveRequest]) -> None:
        self._requests = requests

    def join(self, seat: Seat) -> None:
        self._seat = seat
        seat.ready()

    def show(self, state: State) -> None:
        if state.time_left_ms is not None:
            refusal = state.gamestate["InvalidMove"]
            self._requests.put_nowait(MoveRequest(self._seat, state.turn, refusal))


class TerminalGame(Watcher):
    """One game in the terminal, between a person and a bot or between two people."""

    _referee: Referee
    _guides: dict[int, Guide[Any]]

    def __init__(self, job: GameJob, seconds: float | None, console: Console) -> None:
        """Set up the game. `seconds` is a person's time for gathering a move."""
        self._job, self._spec = job, job.spec
        self._people = [seat for seat, bot in enumerate(job.bots) if bot.is_person]
        self._seconds = seconds
        self._console = console
        self._news: list[Text] = []
        self._has_helped = False

    async def play(self, prompt: Prompt) -> GameRecord:
        self._prompt = prompt
        game = find_game(self._spec.game)
        self._console.print(line(f"{game.title}: {game.describe(self._spec.settings)}", "bold"))
        requests: asyncio.Queue[MoveRequest] = asyncio.Queue()
        people = {seat: Person(requests) for seat in self._people}
        async with LocalExecutor() as executor:
            playing = asyncio.create_task(executor.run([replace(self._job, present=people)], self))
            talk = asyncio.create_task(self._answer(requests, executor.clock))
            try:
                await asyncio.wait((playing, talk), return_when="FIRST_COMPLETED")
                if talk.done():
                    talk.result()
                return playing.result()[0]
            finally:
                playing.cancel()
                talk.cancel()
                await asyncio.gather(playing, talk, return_exceptions=True)
                if self._console.is_alt_screen:
                    self._console.set_alt_screen(False)

    def on_referee(self, referee: Referee) -> None:
        self._referee = referee
        guide = find_game(self._spec.game).guide
        self._guides = {seat: guide(referee.state, seat) for seat in self._people}
        referee.on_move = self._note_move

    def print_ending(self, record: GameRecord) -> None:
        self._print_news()
        self._referee.state.reveal()
        self._print_position(self._referee.state.draw())
        for seat, guide in self._guides.items() if record.result.reason == "completed" else ():
            if debrief := guide.debrief():
                names = [self._name(seat)] if len(self._guides) > 1 else []
                self._console.print("", *names, picture(debrief), sep="\n")
        self._console.print("", line(narration.outcome(record), "bold"), sep="\n")
        for forfeit in record.result.forfeits:
            if forfeit.detail:
                name = record.players[forfeit.seat].name
                self._console.print(block(f"{name}: {forfeit.detail}", "red"))

    def _note_move(self) -> None:
        entry, guide = self._referee.moves[-1], next(iter(self._guides.values()))
        move = self._referee.state.move_seen_by(None, entry["seat"], entry["move"])
        self._news.append(Text.assemble(self._name(entry["seat"]), line(f" {guide.tell(move)}.")))

    async def _answer(self, requests: asyncio.Queue[MoveRequest], clock: RefereeClock) -> None:
        while True:
            request = await requests.get()
            suspensions = clock.suspensions
            move = await self._turn(self._guides[request.seat.start.seat], request.refusal)
            # A laptop that slept while a person was thinking has wronged nobody.
            clock.now()
            clock.suspensions = suspensions
            if move is None:
                request.seat.forfeit("resign", None)
            else:
                request.seat.move(request.turn, move)

    async def _turn(self, guide: Guide[Any], refusal: str | None) -> Any:
        """The person's move; None to resign."""
        try:
            if refusal:
                self._console.print(line(refusal, "yellow"))
            else:
                await self._open_turn(guide)
            deadline = self._seconds and time.monotonic() + self._seconds
            while True:
                text = (await self._prompt.ask(self._name(guide.seat), deadline)).strip()
                command = _command_in(text, guide)
                if command == "quit" or (command == "done" and guide.gathers):
                    return guide.gathered()
                if (move := self._respond(guide, text, command)) is not None:
                    return move
        except TimeoutError:
            self._console.print(line("Time is up.", "bold red"))
        except EOFError:
            pass
        return guide.gathered()

    async def _open_turn(self, guide: Guide[Any]) -> None:
        state = self._referee.state
        is_private = len(self._guides) > 1 and state.draw_for(guide.seat) != state.draw()
        if is_private and self._prompt.is_live:
            self._wipe_screen()
        self._print_news()
        if not self._has_helped or (guide.gathers and len(self._guides) > 1):
            self._print_help(guide)
        if self._prompt.is_live and (is_private or self._seconds):
            await self._wait_until_ready(guide.seat)
        self._print_position(guide.draw())

    async def _wait_until_ready(self, seat: int) -> None:
        goal = "start the clock" if self._seconds else "see your side"
        self._console.print()
        text = await self._prompt.ask(Text.assemble(self._name(seat), f", press Enter to {goal} "))
        if _COMMANDS.get(text.strip().lower().removeprefix("/")) == "quit":
            raise EOFError

    def _respond(self, guide: Guide[Any], text: str, command: str | None) -> Any:
        if command == "help":
            self._print_help(guide)
        elif command == "board":
            self._print_position(guide.draw())
        elif text:
            try:
                move, shown = guide.read(text)
            except InvalidMove as refusal:
                self._console.print(line(str(refusal), "yellow"))
                return None
            if shown:
                self._console.print(picture(shown))
            if (word := text.lower()) in _COMMANDS and guide.claims(word):
                self._console.print(
                    line(f"That counts here. For the command, type /{word}.", "dim")
                )
            return move
        return None

    def _wipe_screen(self) -> None:
        """Clear the alternate screen, which cannot be scrolled back to the other's secrets."""
        if not self._console.is_alt_screen:
            self._console.set_alt_screen(True)
        self._console.clear()

    def _print_help(self, guide: Guide[Any]) -> None:
        self._has_helped = True
        ending = "done hands in your answers" if guide.gathers else "quit resigns"
        limit = f"You have {clock_face(self._seconds)}. " if self._seconds else ""
        commands = f"{limit}Commands: help, board; {ending}."
        self._console.print(*(line(text, "dim") for text in (*guide.help, commands)), sep="\n")

    def _print_news(self) -> None:
        while self._news:
            self._console.print(self._news.pop(0))

    def _print_position(self, drawing: Drawing) -> None:
        scores = scoreline(self._spec.players, self._referee.state.scores)
        board = picture(drawing)
        self._console.print("", scores, board, sep="\n")
        if any(row.cell_len > self._console.width for row in board.split()):
            self._console.print(line("Widen the window and type board to see it all.", "yellow"))

    def _name(self, seat: int) -> Text:
        return in_seat(self._spec.players[seat].name, seat)


def _command_in(text: str, guide: Guide[Any]) -> str | None:
    """The command in a line, if any. QUIT, DONE and HELP may be words, but never after a slash."""
    command = _COMMANDS.get(text.lower().removeprefix("/"))
    return command if command and (text.startswith("/") or not guide.claims(text)) else None
