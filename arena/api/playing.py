"""`arena.match`, `arena.tournament` and `arena.compare`."""

import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from arena.api.functions import as_argument
from arena.api.keywords import Place, in_keywords, read_keywords
from arena.api.results import Comparison, Results
from arena.authoring.comparison import CompareOptions, ComparisonObserver
from arena.authoring.in_process import Bot
from arena.common.errors import ArenaError
from arena.common.importing import notebook_shell
from arena.common.text import count, one_line, printable
from arena.packages import cache
from arena.records.record import GameRecord
from arena.tournament.plan import Plan
from arena.tournament.running import Observer, TournamentRun
from arena.tournament.starting import MatchOptions, PlayOptions, TournamentOptions, new_tournament
from arena.tournament.stored import StoredTournament

_REDRAW_SECONDS = 0.3


def match(bot: Bot, opponent: Bot, **options: Any) -> Results:
    """Play two bots against each other, as `arena match` does, and store the games.

    A bot is a `calculate_move` function, or any BOT of the command line. The options are the
    command's, such as `games=20`, `boxes="3x3"`, `move_time="250ms"`, `seed=1` and `db="my.db"`.
    """
    given = read_keywords(MatchOptions, "match", options)
    with _in_python(given):
        plan = given.plan(as_argument(bot), as_argument(opponent))
        with _played(plan, given, _Progress(given)) as stored:
            return Results(stored)


def tournament(
    *bots: Bot | Iterable[Bot] | Mapping[str, Bot], config: Place | None = None, **options: Any
) -> Results:
    """Play a tournament, as `arena tournament` does, and store the games.

    Give the bots one by one, as a list, or as a dictionary by their names. Bots and options are as
    for `arena.match`, with `format` and `rounds`. `config` is a TOML file of options.
    """
    typed = read_keywords(TournamentOptions, "tournament", options | {"bots": None})
    with _in_python(typed):
        entrants = [
            each for group in (*bots, options.get("bots") or ()) for each in _arguments(group)
        ]
        if bots and not entrants:
            raise ArenaError("The list of bots is empty. A tournament needs two at least.")
        given, plan = typed.with_plan(entrants, Path(config) if config else None)
        with _played(plan, given, _Progress(given)) as stored:
            return Results(stored)


def compare(new: Bot, old: Bot | None = None, **options: Any) -> Comparison:
    """Play two bots until it is clear which is stronger, as `arena compare` does.

    Without `old`, a bot with files meets its previous version. Bots and options are as for
    `arena.match`, with `elo`, `alpha` and `beta`. `games` is the most that are played.
    """
    given = read_keywords(CompareOptions, "compare", options)
    if old is None and callable(new):
        raise ArenaError("A function has no previous version. Give the bot to compare it with.")
    with _in_python(given):
        plan = given.plan(as_argument(new), None if old is None else as_argument(old))
        progress = _ComparisonProgress(given)
        progress.contest = given.test_of(plan)
        with _played(plan, given, progress) as stored:
            return Comparison(stored, progress.contest)


def _arguments(bots: Any) -> list[str]:
    if isinstance(bots, Mapping):
        return [as_argument(bot, str(name)) for name, bot in bots.items()]
    is_one = isinstance(bots, str) or callable(bots) or not isinstance(bots, Iterable)
    return [as_argument(bots)] if is_one else [*map(as_argument, bots)]


@contextmanager
def _in_python(options: PlayOptions) -> Iterator[None]:
    # A kernel lives on for days, and must not keep the cache from being trimmed.
    with cache.holding(), in_keywords(type(options)):
        yield


@contextmanager
def _played(plan: Plan, options: PlayOptions, progress: "_Progress") -> Iterator[StoredTournament]:
    with new_tournament(plan, options) as stored:
        with stored.claimed():
            running = TournamentRun(stored, progress)
            try:
                options.on_queue(stored.plan.bots, running.check_and_run)
            except (KeyboardInterrupt, ArenaError) as stop:
                if running.finished or plan.models:  # a half-played game is kept too
                    stop.add_note(_what_is_saved(stored, running.finished, options))
                raise
            finally:
                progress.clear()
        yield stored


def _what_is_saved(stored: StoredTournament, games: int, options: PlayOptions) -> str:
    db = f", db={str(options.db)!r}" if options.db else ""
    said = f"{count(games, 'game')} saved: arena.games('t{stored.id}'{db}) has them"
    resume = f", and the command `arena resume t{stored.id}` plays the rest"
    return f"{said}{resume * stored.plan.kind.is_resumable}."


class _Progress(Observer):
    """Counts the games in a notebook's cell, and with `show_output` passes on their prints."""

    def __init__(self, options: PlayOptions) -> None:
        self._shows_output = options.show_output
        self._display = notebook_shell() and import_module("IPython.display").DisplayHandle()
        self._drawn_at: float | None = None

    def on_progress(self, finished: int, planned: int) -> None:
        now, before = time.monotonic(), self._drawn_at
        if self._display and (before is None or now > before + _REDRAW_SECONDS):
            draw = self._display.display if before is None else self._display.update
            draw({"text/plain": self.in_words(finished, planned)}, raw=True)
            self._drawn_at = now

    def on_saved(self, records: Sequence[GameRecord]) -> None:
        for record in records if self._shows_output else ():
            for player in record.players:
                if text := printable("".join(each.text for each in player.output)).rstrip("\n"):
                    sys.stdout.write(f"Game {record.id}: {one_line(player.name)} printed\n{text}\n")

    def in_words(self, finished: int, planned: int) -> str:
        return f"Played {finished:,} of {count(planned, 'game')}"

    def clear(self) -> None:
        if self._drawn_at is not None:
            self._display.update({"text/plain": ""}, raw=True)


class _ComparisonProgress(ComparisonObserver, _Progress):
    def in_words(self, finished: int, planned: int) -> str:
        return self.contest.so_far(finished)
