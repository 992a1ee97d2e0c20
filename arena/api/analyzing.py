"""`arena.analyze`, and what it gives back."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any, SupportsIndex

from pydantic import PrivateAttr

from arena.analysis import DEFAULT_SECONDS, KINDS, Analysis, MoveAnalysis
from arena.analysis.judgement import sum_up
from arena.analysis.of_games import each_analysis, is_summed_up, judge, usual_seconds
from arena.analysis.verdict import KIND_NAMES
from arena.api.game_list import GameList, as_typed
from arena.api.keywords import LookupOptions, Place, in_keywords, store_at
from arena.api.results import Results
from arena.common.errors import ArenaError
from arena.common.text import count, one_line, quote
from arena.common.units import parse_ms
from arena.games.dots import Dots
from arena.records import narration
from arena.records.record import GameRecord
from arena.reports.cells import ShownAsTable, Table, replay_html
from arena.tournament.chosen_games import Games, open_games


def analyze(
    which: GameRecord | Results | Iterable[GameRecord] | Place | int | None = None,
    *,
    index: int | None = None,
    time: float | str | None = None,
    summary: bool = False,
    db: Place | None = None,
) -> "GameAnalysis | Summary":
    """Judge each move against perfect play, as `arena analyze` does.

    Give a record, a game's ID or a log for the analysis of one game; by default it is the latest.
    Give results, a list of games or an ID like "t3" for a summary of each bot's mistakes.
    `time` is how long to search in all, in seconds or like "250ms".
    """
    seconds = None if time is None else parse_ms(str(time), "time") / 1000
    is_many = not isinstance(which, GameRecord | str) and isinstance(which, Results | Iterable)
    with in_keywords(LookupOptions), _opened(which, db) as games:
        if is_summed_up(games, index, summary or (is_many and index is None)):
            return Summary(each_analysis(games, seconds or usual_seconds(games)))
        record = games.load(games.position(index))
        analysis = GameAnalysis(**dict(judge(games, record, seconds or DEFAULT_SECONDS)))
        analysis._record = record
        return analysis


def _opened(which: Any, db: Place | None) -> AbstractContextManager[Games]:
    if which is None or isinstance(which, str | os.PathLike | SupportsIndex):
        return open_games(as_typed(which), store_at(db))  # type: ignore[arg-type]
    if db:
        raise ArenaError("db is for finding games by an ID. Leave it out for games that you have.")
    games = which.games if isinstance(which, Results) else which
    if not isinstance(games, GameList):
        is_one = isinstance(games, GameRecord) or not isinstance(games, Iterable)
        records = [games] if is_one else list(games)
        for each in records:
            if not isinstance(each, GameRecord):
                raise ArenaError(f"{quote(each)} is no game. Give a record, results or an ID.")
        games = GameList.of("That list", len(records), records.__getitem__)
    if not games:
        raise ArenaError("That list holds no games.")
    return games.opened()


class GameAnalysis(Analysis):
    """One game's analysis. A notebook shows it in the replay, at the move that decided it."""

    _record: GameRecord = PrivateAttr()

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each move, for a data frame."""
        return [self._row(move) for move in self.moves]

    def _row(self, move: MoveAnalysis) -> dict[str, Any]:
        lines = {"move": move.move, "best": move.best}
        return (
            {"game_id": self.id, "player": self.players[move.seat]}
            | move.model_dump()
            | {key: line and Dots().write_moves([line]) for key, line in lines.items()}
        )

    def _repr_html_(self) -> str:
        return replay_html(self._record, self)

    def __repr__(self) -> str:
        sentences = narration.title(self._record), narration.outcome(self._record), self.verdict
        return "\n".join(map(one_line, sentences))

    __str__ = __repr__


class Summary(ShownAsTable):
    """Each bot's mistakes over many games."""

    def __init__(self, analyses: Iterable[Analysis]) -> None:
        self.games: list[dict[str, Any]] = []
        """Each game's `id`, `losing_move` and `verdict`."""
        self.bots = sum_up(analyses, self.games)
        """The one that loses least in a solved move comes first."""

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each bot, for a data frame."""
        return [
            bot.model_dump(exclude={"mistakes"})
            | {kind: bot.mistakes[kind].count for kind in KINDS}
            | {f"{kind}_cost": bot.mistakes[kind].cost for kind in KINDS}
            for bot in self.bots
        ]

    def _table(self) -> Table:
        bots = self.bots
        columns = {
            "Bot": [bot.name for bot in bots],
            "Moves solved": [f"{bot.solved:,} of {bot.moves:,}" for bot in bots],
            **{
                KIND_NAMES[kind].capitalize(): [str(bot.mistakes[kind]) for bot in bots]
                for kind in KINDS
            },
            "Games thrown": [f"{bot.thrown} of {bot.games}" for bot in bots],
        }
        legend = "Each cell counts mistakes, with the margin that they cost in brackets."
        return Table(f"Mistakes in {count(len(self.games), 'game')}", columns, [legend])
