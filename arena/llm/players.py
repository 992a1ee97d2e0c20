"""A model in a seat: of a game on the event loop, or of one in the caller's own thread."""

import asyncio
from dataclasses import replace
from typing import Any, Self

from anyio.from_thread import start_blocking_portal

from arena.llm.conversation import Conversation
from arena.llm.endpoint import Answer, Messages, endpoint_of
from arena.llm.spending import Progress, Spending
from arena.packages.source import BotSource
from arena.protocol.messages import State
from arena.records.record import MODEL_MOVE_MS, GameRecord
from arena.referee.player import GameSpec, Seat
from arena.referee.referee import Referee
from arena.runner.adapters.base import BotAdapter
from arena.runner.adapters.sendable import Unsendable

_Turns = asyncio.Queue["tuple[ModelPlayer, State] | None"]


class ModelPlayer:
    """A player that passes the referee's calls for a move on to its `PaidGame`."""

    ponder = False

    def __init__(self, bot: BotSource, turns: _Turns) -> None:
        self.bot = bot
        self._turns = turns

    def join(self, seat: Seat) -> None:
        self.seat = seat
        self.conversation = Conversation(self.bot.prompt, seat.start.model_dump())
        seat.ready()

    def show(self, state: State) -> None:
        if state.time_left_ms is not None:
            self._turns.put_nowait((self, state))


class PaidGame:
    """A game with a model in it. After a stop or a void, it goes on from the last answer."""

    def __init__(self, spec: GameSpec, spending: Spending, progress: Progress) -> None:
        self.spec = replace(spec, earlier_moves=progress.moves)
        self._spending = spending
        self._versions = progress.versions
        self._paid = progress.answers
        """The answers of the first turn that have yet to be given again."""
        self._answers: list[Answer] = []
        self._turns: _Turns = asyncio.Queue()

    @classmethod
    async def open(cls, spec: GameSpec, spending: Spending) -> Self:
        new = Progress(versions=[player.version for player in spec.players])
        kept = await spending.progress(spec.id)
        return cls(spec, spending, kept if kept and kept.versions == new.versions else new)

    def player(self, bot: BotSource) -> ModelPlayer:
        return ModelPlayer(bot, self._turns)

    async def play(self, referee: Referee) -> GameRecord:
        """Play to the end. An endpoint's failure voids the game, and is raised."""
        playing = asyncio.create_task(referee.play())
        playing.add_done_callback(lambda _: self._turns.put_nowait(None))
        try:
            while turn := await self._turns.get():
                await self._take_turn(referee, *turn)
            return await playing
        finally:
            playing.cancel()
            await asyncio.gather(playing, return_exceptions=True)

    async def _take_turn(self, referee: Referee, player: ModelPlayer, state: State) -> None:
        messages = player.conversation.question(vars(state))
        if not state.gamestate["InvalidMove"]:
            self._answers = []
        if self._paid:
            self._answers.append(self._paid.pop(0))
        else:
            await self._ask(referee, player, messages)
        answer, move, unsendable = self._answers[-1], None, None
        try:
            move = player.conversation.move_in(answer)
        except Unsendable as error:
            unsendable = str(error)
        player.seat.move(state.turn, move, unsendable, answer.report)

    async def _ask(self, referee: Referee, player: ModelPlayer, messages: Messages) -> None:
        seconds = player.seat.start.settings["move_ms"] / 1000
        async with self._spending.request():
            self._answers.append(await endpoint_of(player.bot).ask(player.bot, messages, seconds))
            progress = Progress(versions=self._versions, moves=referee.moves, answers=self._answers)
            await self._spending.add(self.spec.id, self._answers[-1].tokens, progress)


class ModelAdapter(BotAdapter):
    """A model for `arena.play` and `arena debug`. Its answers block, and nothing is kept."""

    is_paid = True

    def __init__(self, bot: BotSource) -> None:
        self._bot = bot
        self._endpoint = endpoint_of(bot)

    def begin(self, start: dict[str, Any]) -> None:
        self._conversation = Conversation(self._bot.prompt, start)
        self._seconds = start["settings"].get("move_ms", MODEL_MOVE_MS) / 1000

    def observe(self, state: dict[str, Any]) -> None:
        self._conversation.follow(state)

    def answer(self, state: dict[str, Any]) -> Any:
        messages = self._conversation.question(state)
        with start_blocking_portal() as portal:  # on a thread, since a notebook has a loop already
            answer = portal.call(self._endpoint.ask, self._bot, messages, self._seconds)
        self.report = {**answer.report}
        return self._conversation.move_in(answer)
