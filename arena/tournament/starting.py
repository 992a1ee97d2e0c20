"""From the options of a match or a tournament to its stored plan, for commands and for Python."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Self

from arena.common.settings import Settings, read_toml, texts
from arena.packages.discovery import find_bots, find_each
from arena.packages.submissions import Found, absolute
from arena.records.log_writer import LogWriter
from arena.runner.sandbox import with_snapshots
from arena.storage.store import Store
from arena.tournament.kinds import MATCH, TOURNAMENT, PlanKind
from arena.tournament.openings import read_openings
from arena.tournament.options import (
    OPENING_HELP,
    SEED_HELP,
    ConditionOptions,
    FormatOptions,
    GameOptions,
    Help,
    SandboxOptions,
    choose_seed,
    own_options,
    parse_token_limit,
)
from arena.tournament.plan import Plan
from arena.tournament.run_options import RunOptions
from arena.tournament.stages import Rules
from arena.tournament.stored import StoredTournament


class PlayOptions(SandboxOptions, RunOptions, GameOptions, ConditionOptions):
    """The options that a match, a tournament and a comparison share."""


class _MatchLength(Settings):
    games: Annotated[int, Help("N", "Games, sides alternating. Default: 20.")] = Rules.games
    opening: Annotated[int | None, OPENING_HELP] = None
    seed: Annotated[int | None, SEED_HELP] = None


class MatchOptions(PlayOptions, _MatchLength):
    """Every option of a match."""

    def plan(self, bot: str, opponent: str) -> Plan:
        game = self.chosen_game()
        found = Found(self.apply(find_each([bot, opponent], game, versions=self.versions), game))
        rules = Rules(games=self.games, seed=choose_seed(self.seed, game.name))
        return make_plan(MATCH, found, rules, self.opening, self, self, self.log)


class TournamentOptions(PlayOptions, FormatOptions):
    """Every option of a tournament, on the command line or in the file of `--config`."""

    bots: Annotated[list[str] | None, texts('["mybot.py", "greedy"]')] = None

    def overridden_by(self, typed: Self) -> Self:
        """Apply the command line, where an option also overrides its rival in the file."""
        rivals = {"opening": "openings", "openings": "opening"}
        rivals |= {"sandbox": "no_sandbox", "no_sandbox": "sandbox"}
        rivals |= {f"own-{each.instead_of}": f"own-{name}" for name, each in own_options().items()}
        given = {name: getattr(typed, name) for name in typed.model_fields_set}
        dropped = dict.fromkeys(rivals[name] for name in given if name in rivals)
        return self.model_copy(update=dropped | given)

    def with_plan(self, bots: Sequence[str], config: Path | None) -> tuple[Self, Plan]:
        """Return these options laid over those of a `config` file, and the plan that they make."""
        options, base, openings_base = self, Path(), Path()
        if config:
            file = read_toml(config, "tournament").read(type(self))
            if self.openings is None:
                openings_base = config.parent
            if not bots:
                bots, base = file.bots or [], config.parent
            options = file.overridden_by(self)
        game = options.chosen_game()
        found = find_bots(bots or game.default_bots, game, base, options.versions)
        found.bots = options.apply(found.bots, game)
        rules = options.rules(game.name)
        return options, make_plan(
            TOURNAMENT, found, rules, options.opening, options, options, options.log, openings_base
        )


def make_plan(
    kind: PlanKind,
    found: Found,
    rules: Rules,
    opening: int | None,
    game: GameOptions,
    conditions: ConditionOptions,
    log: Path | None,
    base: Path = Path(),
) -> Plan:
    """Make a plan from a command's options. The path of a file of openings starts from `base`."""
    boards, file = game.boards(), conditions.openings
    openings = (
        [] if file is None else read_openings(file, game.chosen_game(), boards, rules.seed, base)
    )
    plan = Plan(
        kind=kind,
        game=game.chosen_game().name,
        settings=boards[0],
        boards=boards if len(boards) > 1 else [],
        rules=rules,
        opening=opening or 0,
        openings=openings,
        clocks=game.model_clocks(found.bots) | conditions.clocks([bot.name for bot in found.bots]),
        token_limit=parse_token_limit(conditions.token_limit),
        start_ms=game.start_ms(),
        bots=found.bots,
        skipped=found.skipped,
        log=str(absolute(log)) if log else None,
    )
    plan.check()
    return plan


@contextmanager
def new_tournament(plan: Plan, run: RunOptions) -> Iterator[StoredTournament]:
    """Store a plan with snapshots of its bots, which are ready to play during the block."""
    run.check()
    if run.log:
        LogWriter(run.log)  # a bad log is found before the tournament takes up an id
    with (
        Store(run.store_path, create=True) as store,
        with_snapshots(plan.bots, store.snapshots) as bots,
    ):
        yield StoredTournament.create(store, plan.model_copy(update={"bots": bots}))
