"""A person at the keyboard, as one of the referee's players."""

import asyncio
from dataclasses import dataclass

from arena.protocol.messages import State
from arena.referee.player import Seat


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
