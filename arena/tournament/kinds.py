"""The kinds of plan, and the traits in which they differ. Code asks a trait, never the name."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator


@dataclass(frozen=True)
class PlanKind:
    """What a plan is played for."""

    name: str
    """What users see, and what a stored plan holds. A released name never changes."""
    is_match: bool = False
    """Its two bots meet in the order that they were named, whatever the format."""
    has_own_pairings: bool = False
    """Its maker pairs the bots, so no format applies and one bot is enough."""
    is_puzzles: bool = False
    """Its first bot makes one move from each opening."""
    shares_seeds: bool = False
    """Its seeds do not depend on the names, so that every team or trial meets the same games."""
    plays_every_game: bool = False
    """If it ends with games missing, it was stopped. A comparison, say, ends once it is sure."""
    counts_for_marks: bool = False
    """Its games decide a mark or a final, so one in which a bot was starved is played again."""
    plays_models: bool = False
    """A language model may take part, at the cost of whoever typed the command."""
    is_hosted: bool = False
    """A server plays it."""
    resumed_by: str | None = None
    """The command that plays its missing games."""

    @property
    def is_resumable(self) -> bool:
        """Whether `arena resume` can play its missing games."""
        return self.resumed_by == "resume"


TOURNAMENT = PlanKind("tournament", plays_every_game=True, plays_models=True, resumed_by="resume")
MATCH = replace(TOURNAMENT, name="match", is_match=True)
COMPARISON = PlanKind("comparison", is_match=True, plays_models=True)
PUZZLES = PlanKind("puzzle practice", is_match=True, plays_models=True, is_puzzles=True)
TUNING_ROUND = PlanKind("tuning round", has_own_pairings=True, shares_seeds=True, resumed_by="tune")
TRIAL_NAME = "trial "
"""With its number, the name of each bot that a tuning round tries."""
LEAGUE_ROUND = PlanKind("league round", has_own_pairings=True, resumed_by="league")
KEPT_VERSION = PlanKind("kept version", has_own_pairings=True)
HOSTED = PlanKind("hosted tournament", plays_every_game=True, is_hosted=True, resumed_by="serve")
HOSTED_FINAL = replace(HOSTED, name="hosted final", counts_for_marks=True)
MARKING_FINAL = PlanKind("marking final", counts_for_marks=True, resumed_by="grade")
MARKING_MATCH = replace(MARKING_FINAL, name="marking match", is_match=True, shares_seeds=True)
MARKING_PUZZLES = replace(MARKING_FINAL, name="puzzle test", is_match=True, is_puzzles=True)

_BY_NAME = {kind.name: kind for kind in list(globals().values()) if isinstance(kind, PlanKind)}


def _read(kind: PlanKind | str) -> PlanKind:
    return kind if isinstance(kind, PlanKind) else _BY_NAME[kind]


StoredKind = Annotated[PlanKind, PlainValidator(_read), PlainSerializer(lambda kind: kind.name)]
"""A kind as a field of a model, whose JSON holds only the name."""
