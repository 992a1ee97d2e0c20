"""Language models' totals over some games: tokens, illegal answers and boxes lost."""

from collections.abc import Iterable, Iterator
from itertools import repeat

from pydantic import BaseModel

from arena.analysis.judgement import Analysis
from arena.analysis.of_games import each_analysis, usual_seconds
from arena.common.extras import has_extra
from arena.common.text import count
from arena.protocol.reports import has_tokens
from arena.records.record import Forfeit, GameRecord, MoveRecord
from arena.tournament.chosen_games import Games
from arena.tournament.stored import StoredTournament, games_of


class ModelUsage(BaseModel):
    """The totals of one bot that reports tokens."""

    name: str
    moves: int = 0
    answers: int = 0
    illegal_answers: int = 0
    """Those that named no move, or one that the rules refuse."""
    input_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = 0
    """The part of `output_tokens` that its endpoint counts as thinking."""
    tokens_estimated: bool = False
    solved: int = 0
    """Of its moves. Only these were judged."""
    boxes_lost: int | None = None
    """What they cost it against perfect play. None if none was judged."""

    @property
    def sentence(self) -> str:
        about = "about " if self.tokens_estimated else ""
        thought = f", {self.reasoning_tokens:,} of them reasoning" if self.reasoning_tokens else ""
        said = (
            f"{self.name} used {about}{count(self.input_tokens + self.output_tokens, 'token')} "
            f"({self.input_tokens:,} in, {self.output_tokens:,} out{thought}), and gave "
            f"{count(self.illegal_answers, 'illegal answer')} among {self.answers:,}."
        )
        if self.boxes_lost is None:
            return said
        return (
            f"{said} Against the solver it lost {count(self.boxes_lost, 'box', 'boxes')} in the "
            f"{self.solved:,} of its {count(self.moves, 'move')} that could be solved."
        )

    def add(self, turn: MoveRecord | Forfeit) -> None:
        is_move, report = isinstance(turn, MoveRecord), turn.report or {}
        self.moves += is_move
        self.answers += is_move + turn.invalid
        self.illegal_answers += turn.invalid
        self.tokens_estimated |= report.get("tokens_estimated") is True
        for name in ("input_tokens", "output_tokens", "reasoning_tokens"):
            if type(tokens := report.get(name)) is int:
                setattr(self, name, getattr(self, name) + tokens)


class UsageTally:
    """Adds up games for each bot that reports tokens in them."""

    def __init__(self) -> None:
        self._bots: dict[str, ModelUsage] = {}

    @property
    def bots(self) -> list[ModelUsage]:
        return [self._bots[name] for name in sorted(self._bots)]

    def passing(self, games: Games, analyses: Iterable[Analysis]) -> Iterator[Analysis]:
        """Yield the games' analyses, and add each game on the way."""
        for analysis, record in zip(analyses, games, strict=True):
            self.add(record, analysis)
            yield analysis

    def add(self, record: GameRecord, analysis: Analysis | None = None) -> None:
        chosen = [move for move in record.moves if not move.opening]
        turns: list[MoveRecord | Forfeit] = [*chosen, *record.result.forfeits]
        for seat in {turn.seat for turn in turns if has_tokens(turn.report)}:
            name = record.players[seat].name
            usage = self._bots.setdefault(name, ModelUsage(name=name))
            for turn in turns:
                if turn.seat == seat:
                    usage.add(turn)
            for move, judged in zip(record.moves, analysis.moves if analysis else (), strict=False):
                if move.seat == seat and not move.opening and judged.cost is not None:
                    usage.solved += 1
                    # A box that changes hands moves the margin by two.
                    usage.boxes_lost = (usage.boxes_lost or 0) + judged.cost // 2


def usage_of_run(stored: StoredTournament) -> list[ModelUsage]:
    """Sum up a tournament's models. Their games are analysed, unless the store has that already."""
    store, tally = stored.store, UsageTally()
    if not (names := {bot.name for bot in stored.plan.models}):
        return []
    ids = sorted(row.id for row in games_of(store, stored.id) if names & {row.name0, row.name1})
    games = Games.in_store(store, f"t{stored.id}", ids)
    analyses: Iterable[Analysis | None] = repeat(None)
    if has_extra("engine"):
        analyses = each_analysis(games, usual_seconds(games))
    for record, analysis in zip(games, analyses, strict=False):
        tally.add(record, analysis)
    return tally.bots
