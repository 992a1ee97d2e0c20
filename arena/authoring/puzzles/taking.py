"""Putting puzzles to a bot: through the queue, or in the caller's own process."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

from arena.authoring.check import not_loading
from arena.authoring.in_process import Bot, load, referee_here
from arena.authoring.puzzles.puzzle import GAME, Puzzle
from arena.authoring.puzzles.report import Answer, PuzzleReport
from arena.authoring.puzzles.sets import chosen, read_puzzles
from arena.common.errors import ArenaError
from arena.common.locations import DEFAULT_STORE, StoreLocation
from arena.common.units import parse_ms
from arena.execution.job import LoadCheck
from arena.execution.lanes import in_batches
from arena.execution.queue import JobQueue
from arena.llm.spending import Spending
from arena.packages.source import BotSource
from arena.records.record import DEFAULT_MOVE_MS, DEFAULT_START_MS, MODEL_MOVE_MS, GameRecord
from arena.referee.clock import Stopwatch
from arena.referee.player import StandIn
from arena.referee.referee import Referee
from arena.runner.adapters import seeding
from arena.storage.store import Store
from arena.tournament.kinds import PUZZLES, PlanKind
from arena.tournament.openings import Opening
from arena.tournament.plan import Plan
from arena.tournament.stages import Rules


def puzzle_plan(
    bot: BotSource,
    puzzles: Sequence[Puzzle],
    clock: dict[str, int],
    start_ms: int = DEFAULT_START_MS,
    kind: PlanKind = PUZZLES,
) -> Plan:
    """Return a plan with a game for each puzzle. `clock` has `move_ms` and perhaps `grace_ms`."""
    boards = {each.boxes: each.board | clock for each in puzzles}
    numbers = {boxes: number for number, boxes in enumerate(boards)}
    name = "the puzzle" if bot.name == "puzzle" else "puzzle"
    never_started = BotSource(name, "house", GAME.house_bots["random"].module)
    return Plan(
        kind=kind,
        game=GAME.name,
        settings=boards[puzzles[0].boxes],
        boards=list(boards.values()),
        rules=Rules(games=len(puzzles)),
        openings=[Opening(numbers[each.boxes], each.moves) for each in puzzles],
        start_ms=start_ms,
        bots=[bot, never_started],
    )


def puzzle_record(bot: BotSource, puzzle: Puzzle) -> GameRecord:
    """The game in which a bot is put a puzzle, as it stands before the bot's move."""
    plan = puzzle_plan(bot, [puzzle], {"move_ms": DEFAULT_MOVE_MS})
    spec = plan.puzzle_job(0, id=puzzle.number).spec
    players = [StandIn(), StandIn()]
    players[1 - (spec.puzzle_seat or 0)] = StandIn("resign")
    referee = Referee(spec, players, Stopwatch(enforce=False))
    referee.begin()
    assert referee.record is not None
    return referee.record


@contextmanager
def spending_on(plan: Plan, db: StoreLocation) -> Iterator[Spending | None]:
    """Keep a model's answers in the store until it has answered all of a plan's puzzles."""
    plan.check_models()
    if not plan.models:
        yield None
        return
    positions = [(plan.all_boards[each.board]["dots"], each.moves) for each in plan.openings]
    run = hashlib.sha256(repr((plan.bots[0].version, positions)).encode()).hexdigest()
    with Store(db, create=True) as store:
        try:
            yield (spending := Spending(store, run, plan.token_limit))
        except ArenaError as error:
            raise ArenaError(f"{error} The same puzzles then go on from there.") from error
        spending.forget()


async def put_puzzles(
    plan: Plan,
    puzzles: Sequence[Puzzle],
    on_answers: Callable[[Sequence[GameRecord]], None],
    queue: JobQueue,
    spending: Spending | None = None,
) -> PuzzleReport:
    """Play the `puzzle_plan` of some puzzles, and report the answers. No game is stored."""
    bot = plan.bots[0]
    if not bot.is_model and (fault := await queue.run(plan.job(LoadCheck, [bot]))):
        raise not_loading(bot.name, fault)

    jobs = (plan.puzzle_job(at, id=each.number) for at, each in enumerate(puzzles))
    jobs = (replace(job, spending=spending) for job in jobs)
    records: dict[int, GameRecord] = {}

    async def keep(new: list[GameRecord]) -> None:
        records.update((record.id, record) for record in new)
        on_answers(new)

    await in_batches(queue, lambda _, most: list(islice(jobs, most)), keep)
    return PuzzleReport(bot.name, [Answer.of(each, records[each.number]) for each in puzzles])


def take_puzzles(
    bot: Bot,
    *,
    theme: str | None = None,
    depth: str | None = None,
    file: str | os.PathLike[str] | None = None,
    move_time: float | str | None = None,
    db: StoreLocation | str = DEFAULT_STORE,
) -> PuzzleReport:
    """Put the arena's puzzles, or those of a file, to a bot in this process.

    The bot, `move_time` and `db` are as in `arena.play`, and the bot's exceptions come through.

    >>> take_puzzles("chain-analysis", theme="capture", depth="shallow").score
    1.0
    """
    every = read_puzzles(None if file is None else Path(file))
    puzzles = chosen(every, [theme] if theme else [], [depth] if depth else [])
    move_ms = DEFAULT_MOVE_MS if move_time is None else parse_ms(str(move_time), "move_time")
    with ExitStack() as stack:
        player, adapter = load(bot, GAME, stack, db)
        if player.model and move_time is None:
            move_ms = MODEL_MOVE_MS
        is_timed = move_time is not None and not player.model
        plan = puzzle_plan(BotSource(player.name, "remote", ""), puzzles, {"move_ms": move_ms})
        answers = []
        for index, puzzle in enumerate(puzzles):
            spec = plan.puzzle_job(index, id=puzzle.number).spec
            seat = spec.puzzle_seat or 0
            seats = (None, adapter) if seat else (adapter, None)
            with seeding.borrowed(spec.start_for(seat).seed):
                record = referee_here(spec, seats, enforce=is_timed)
            answers.append(Answer.of(puzzle, record))
    return PuzzleReport(player.name, answers)
